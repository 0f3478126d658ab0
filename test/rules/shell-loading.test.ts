import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toYaml } from '../../src/manifests/write.js';
import { runCli } from '../support/cli.js';
import { ROOT } from '../support/dist.js';
import { object, podTemplate } from '../support/objects.js';

const require = createRequire(import.meta.url);
const isLoaded = () => require.resolve('unbash') in require.cache;

test('the shell parser is loaded only for a script that may scale something', async () => {
  await runCli(['check', join(ROOT, 'dist')]);
  expect(isLoaded()).toBe(false);

  const template = podTemplate({}, {}, { command: ['sh', '-c', 'kubectl scale deploy/worker --replicas=0'] });
  await runCli(['check', '-'], { stdin: toYaml([object('batch/v1', 'Job', 'hook', { spec: { template } })]) });
  expect(isLoaded()).toBe(true);
});
