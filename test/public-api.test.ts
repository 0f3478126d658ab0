import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../src/cli/program.js';
import { LIVE_RULES } from '../src/cluster/preflight/check.js';
import { toYaml } from '../src/manifests/write.js';
import { serverProps } from '../src/openstudio/server-props.js';
import { RULES } from '../src/rules/engine/run-rules.js';
import { deploymentProps } from '../src/workload/deployment-props.js';
import { runCli } from './support/cli.js';
import { committedYaml, ENVIRONMENTS, ROOT } from './support/dist.js';
import { deployment, hpa } from './support/objects.js';
import { propPaths } from './support/prop-paths.js';
import { objectsIn } from './support/render.js';

// A line that leaves one of these records breaks users. Lines may be added.
const expectRecorded = (name, lines) => expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(`public-api/${name}.txt`);

test('exports', async () => {
  const lists = readFileSync(join(ROOT, 'src/index.ts'), 'utf8').match(/(?<=\{)[^}]+/g);
  await expectRecorded('exports', lists.flatMap((list) => list.match(/\b(?!type\b)\w+/g)).sort());
});

test('props', async () => {
  await expectRecorded('props', [
    ...propPaths(deploymentProps).map((path) => `AutoscaledDeployment ${path}`),
    ...propPaths(serverProps).map((path) => `OpenStudioServer ${path}`),
  ]);
});

test('commands and flags', async () => {
  const lines = createProgram(process).commands.flatMap((command) =>
    [command.usage(), ...command.options.map(({ flags, argChoices = [] }) => [flags, ...argChoices].join(' '))].map(
      (line) => `${command.name()} ${line}`,
    ),
  );
  await expectRecorded('flags', lines);
});

test('rule names', async () => {
  await expectRecorded('rules', [...Object.keys(RULES), ...LIVE_RULES]);
});

test('JSON output', async () => {
  const { stdout } = await runCli(['check', '-', '--output', 'json'], {
    stdin: toYaml([deployment({ replicas: 2 }), hpa()]),
  });
  expect(JSON.parse(stdout)).toEqual({
    findings: [
      {
        rule: 'replicas-with-autoscaler',
        severity: 'error',
        object: { kind: 'Deployment', name: 'worker', namespace: null },
        message: expect.any(String),
        remedy: expect.any(String),
        file: '<stdin>',
        line: expect.any(Number),
      },
    ],
  });
});

test('object names, selectors and claims', async () => {
  const lines = ENVIRONMENTS.flatMap((environment) =>
    objectsIn(committedYaml(environment)).map(({ kind, metadata, spec }) => {
      const fixed = spec?.selector ?? (spec?.accessModes && [spec.storageClassName, spec.accessModes]);
      return `${environment} ${kind}/${metadata.name} ${JSON.stringify(fixed) ?? ''}`.trim();
    }),
  );
  await expectRecorded('objects', lines);
});
