// Bundles openstudio-k8s into one file, as finding and loading its modules otherwise takes half of a render.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { BUNDLE } from '../src/cli/bundled.js';

const COMMAND = 'lib/openstudio-k8s.cjs';

// CommonJS starts faster than an ES module.
const common = { bundle: true, platform: 'node', format: 'cjs' } as const;

await build({
  ...common,
  entryPoints: ['src/cli/launcher.ts'],
  outfile: COMMAND,
  define: { 'import.meta.dirname': '__dirname' },
});

const { metafile } = await build({
  ...common,
  entryPoints: ['src/cli/bin.ts'],
  outfile: join('lib', BUNDLE),
  minify: true,
  metafile: true,
  // A script from a code cache cannot import(), but it can require an ES module.
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__filename' },
  // One copy, in place of ours and the one inside cdk8s.
  alias: { yaml: 'yaml' },
  // Large, and needed only by the commands that reach a cluster.
  external: ['@kubernetes/client-node'],
});

// In a process of its own, as the command ends that process and prints notes.
execFileSync(process.execPath, ['--import', 'tsx', 'scripts/cache-command.ts'], { stdio: 'pipe' });

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
);
const notices = [...packages].sort().flatMap((folder) =>
  readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => `--- ${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(join(folder, file), 'utf8')}`),
);
writeFileSync(`${COMMAND}.LICENSES.txt`, notices.join('\n'));
