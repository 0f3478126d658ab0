import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

const read = (folder: string, file: string) => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n');

function manifestsIn(folder: string): string[] {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return paths.filter((path) => /\.ya?ml$/.test(path)).sort();
}

test('dist/ is what the environments give (update it with npm run synth)', (context) => {
  const fresh = mkdtempSync(join(tmpdir(), 'snapshot-'));
  context.after(() => rmSync(fresh, { recursive: true }));
  execFileSync(process.execPath, ['--import', 'tsx', 'src/main.ts'], { env: { ...process.env, CDK8S_OUTDIR: fresh } });

  assert.deepEqual(manifestsIn('dist'), manifestsIn(fresh));
  for (const file of manifestsIn(fresh)) {
    const stale = `dist/${file} is out of date: run npm run synth, and review it with git diff dist`;
    assert.ok(read('dist', file) === read(fresh, file), stale);
  }
});
