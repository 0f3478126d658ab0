// Saves what V8 compiles during one render, which is a third of its time.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { BUNDLE, CODE_CACHE, runBundle } from '../src/cli/bundled.js';

const out = mkdtempSync(join(tmpdir(), 'openstudio-build-'));
process.argv.splice(2, Number.POSITIVE_INFINITY, 'render', '--set', 'provider.name=aws', '--out', out);

const script = runBundle(resolve('lib', BUNDLE));
process.on('exit', () => {
  writeFileSync(resolve('lib', CODE_CACHE), script.createCachedData());
  rmSync(out, { recursive: true });
});
