import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toYaml } from '../../src/manifests/write.js';
import { synthesize } from '../../src/openstudio/synthesize.js';
import { runCli } from '../support/cli.js';
import { compileErrors } from '../support/compile.js';
import { render, VALUES_FILES } from '../support/render.js';
import { outputOf } from '../support/run.js';
import { scratchFolder } from '../support/scratch.js';

const AWKWARD_TEXT = 'jump_pod: {command: ["it\'s `a` \\"b\\"\\n\\\\ */"]}';

test.each(Object.entries(VALUES_FILES))('%s compiles, and synthesizes what render prints', async (_, file) => {
  const args = ['study', '-n', 'energy', '-f', file, '-f', '-'];
  const source = await outputOf(runCli(['convert', ...args], { stdin: AWKWARD_TEXT }));
  expect(compileErrors({ source })).toEqual({ source: '' });
  const { default: props } = await import(join(scratchFolder({ 'environment.ts': source }), 'environment.ts'));
  expect(toYaml(synthesize(props))).toBe((await render(args, AWKWARD_TEXT)).stdout);
});

test('holds only what differs from our defaults, and no secret', async () => {
  const source = await outputOf(runCli(['convert', '-f', VALUES_FILES.large]));
  expect(source).toContain("version: '3.10.0'");
  expect(source).not.toMatch(/namespace|releaseName|containerName|700m|mongo:6|Pw\d|railsKey/);
});
