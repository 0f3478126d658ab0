import { expect, test } from 'vitest';
import { toYaml } from '../../src/manifests/write.js';
import { find, podOf, synthDeployment } from '../support/synth.js';
import { wholePod } from '../support/whole-pod.js';
import { useControlPlane } from './support/control-plane.js';

const cluster = useControlPlane();
const onPinnedVersion = test.skipIf(process.env.KUBERNETES_VERSION);

onPinnedVersion("the source of the pod's types is the API server's own schema", async () => {
  const { schemas } = JSON.parse(await cluster.kubectl(['get', '--raw', '/openapi/v3/api/v1'])).components;
  const names = new Set(['io.k8s.api.core.v1.PodSpec']);
  for (const name of names) {
    for (const [, used] of JSON.stringify(schemas[name]).matchAll(/"#\/components\/schemas\/([^"]+)"/g))
      names.add(used);
  }
  const source = toYaml([Object.fromEntries([...names].sort().map((name) => [name, schemas[name]]))]);
  const header = '# PodSpec in the OpenAPI of the Kubernetes API server (Apache-2.0). See docs/contributing.md.\n';
  await expect(header + source).toMatchFileSnapshot('../../imports/pod.schema.yaml');
});

onPinnedVersion('the server stores a whole pod as written, and applying it again changes nothing', async () => {
  const objects = synthDeployment(wholePod);
  const apply = async () => {
    const flags = ['--server-side', '--validate=strict', '--show-managed-fields', '-o', 'json'];
    const { metadata, spec } = JSON.parse(await cluster.apply([find(objects, 'Deployment')], flags));
    const { time } = metadata.managedFields.find(({ operation }) => operation === 'Apply');
    return { pod: spec.template.spec, generation: metadata.generation, time };
  };
  const first = await apply();
  expect(first.pod).toMatchObject(podOf(objects));
  // The server stamps a write in whole seconds.
  await expect.poll(() => Date.now()).toBeGreaterThan(Date.parse(first.time) + 1000);
  expect(await apply()).toEqual(first);
});
