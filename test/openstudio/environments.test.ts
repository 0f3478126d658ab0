import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeEnvironments } from '../../src/index.js';
import { toYaml } from '../../src/manifests/write.js';
import { synthesize } from '../../src/openstudio/synthesize.js';
import { committedYaml, ENVIRONMENTS, ROOT } from '../support/dist.js';
import { outputOf, run } from '../support/run.js';
import { scratchFolder } from '../support/scratch.js';

function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((path) => path.includes('.'));
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

function copyOfProject() {
  const folder = scratchFolder({ 'dist/stale/old.k8s.yaml': 'old' });
  for (const name of ['src', 'imports', 'package.json', 'tsconfig.json', 'cdk8s.yaml']) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

test.each(ENVIRONMENTS)('%s matches its snapshot in dist/ (update with npm run synth)', async (name) => {
  const { default: props } = await import(`../../src/environments/${name}.ts`);
  expect(toYaml(synthesize(props))).toBe(committedYaml(name));
});

test.each([
  ['the app', ['--import', 'tsx', 'src/main.ts']],
  ['cdk8s synth', ['node_modules/cdk8s-cli/bin/cdk8s', 'synth', '--no-check-upgrade']],
])('%s writes the committed bytes, and removes stale files', async (_how, args) => {
  const cwd = copyOfProject();
  await outputOf(run(process.execPath, args, { cwd }));
  expect(contentsOf(join(cwd, 'dist'))).toEqual(contentsOf(join(ROOT, 'dist')));
});

test('a bad environment is named, and leaves dist/ as it was', async () => {
  const cwd = copyOfProject();
  writeFileSync(join(cwd, 'src/environments/zurich.ts'), "export default { provider: 'alps' };");
  const { exitCode, stderr } = await run(process.execPath, ['--import', 'tsx', 'src/main.ts'], { cwd });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/^error: invalid props for OpenStudioServer 'zurich':\n {2}provider: got 'alps', .*\n$/);
  expect(Object.values(contentsOf(join(cwd, 'dist')))).toEqual(['old']);
  expect(readdirSync(cwd).filter((name) => name.startsWith('.dist'))).toEqual([]);
});

test.each([
  [{}, 'there is no environment'],
  [{ '../out': { provider: 'local' } }, "environment '../out' cannot name a folder"],
])('refuses the environments %j', (environments, message) => {
  const folder = scratchFolder({ 'kept.yaml': 'kept' });
  expect(() => writeEnvironments(environments, folder)).toThrow(message);
  expect(contentsOf(folder)).toEqual({ 'kept.yaml': 'kept' });
});

test('refuses to replace the folder it runs in', async () => {
  const cwd = copyOfProject();
  const env = { ...process.env, CDK8S_OUTDIR: '.' };
  const { stderr } = await run(process.execPath, ['--import', 'tsx', 'src/main.ts'], { cwd, env });
  expect(stderr).toContain('the working folder is in it');
  expect(readdirSync(cwd)).toContain('src');
});
