import { beforeAll, expect, test } from 'vitest';
import { deployment, hpa, scaledObject } from '../support/objects.js';
import { outputOf } from '../support/run.js';
import { useControlPlane } from './support/control-plane.js';
import { installKedaDefinitions } from './support/keda.js';
import { freshNamespace, serverSide } from './support/namespace.js';

const cluster = useControlPlane();
beforeAll(() => installKedaDefinitions(cluster));

const CI = serverSide('ci');
const NEXT = [deployment(), hpa()];

/** 17 workers under a ScaledObject, with the finalizer and the HPA that KEDA's operator would give it. */
async function underKeda() {
  const site = await freshNamespace(cluster);
  await site.apply([deployment(), scaledObject({ metadata: { finalizers: ['finalizer.keda.sh'] } })], CI);
  const { apiVersion, kind, metadata } = await site.get('scaledobject/worker');
  const owner = { apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true };
  await site.apply([hpa({ maxReplicas: 100, metadata: { ownerReferences: [owner] } })], serverSide('keda'));
  await site.scaleTo(17);
  return site;
}

test('adopt waits for KEDA to let go of its ScaledObject, and an HPA then takes over at the same count', async () => {
  const site = await underKeda();
  const counts = await site.watchCount();
  const adopting = site.adopt(NEXT, CI);
  await expect.poll(async () => (await site.get('scaledobject/worker')).metadata.deletionTimestamp).toBeDefined();
  await site.kubectl('patch', 'scaledobject/worker', '--type=merge', '-p', '{"metadata":{"finalizers":null}}');
  expect(await outputOf(adopting)).toContain('done: ');

  // The garbage collector takes KEDA's HPA with it.
  await expect.poll(async () => (await site.get('hpa')).items).toEqual([]);
  await site.apply(NEXT, CI);
  await site.scaleTo(18);
  expect(await counts()).toEqual([17, 18]);
});

test('with no operator to lift the finalizer, adopt names it and says not to apply', async () => {
  const { exitCode, stdout, stderr } = await (await underKeda()).adopt(NEXT, CI);
  expect(stdout).toContain('remove metadata.finalizers');
  expect(stderr).toContain('do not apply yet');
  expect(exitCode).toBe(1);
});
