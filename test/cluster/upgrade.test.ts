import { expect, test } from 'vitest';
import { find } from '../support/synth.js';
import { useControlPlane } from './support/control-plane.js';
import { CLIENT_SIDE, FORCED, installationIn, SERVER_SIDE, withStatedCount } from './support/fleet.js';
import { installKedaDefinitions } from './support/keda.js';
import { serveMetrics } from './support/metrics.js';

const cluster = useControlPlane();
const autoscaling = { minReplicas: 2, maxReplicas: 12 };
const liveWorker = (namespace) => cluster.get('deployment/worker', namespace);

// The server gives a defaulted count to whoever creates the object client-side, and to nobody server-side.
// A scaler takes over only a count that has an owner.
test.each([
  { namespace: 'created-client-side', create: CLIENT_SIDE, owners: ['kube-controller-manager'] },
  { namespace: 'created-server-side', create: SERVER_SIDE, owners: [] },
])(
  '$namespace and scaled on load, no way of applying a new image moves the count',
  async ({ namespace, create, owners }) => {
    const load = { cpu: '10m' };
    await serveMetrics(cluster, load);
    const { manifests, workers, countOwners } = installationIn(cluster, namespace, { worker: { autoscaling } });
    await cluster.apply(manifests(), create);
    await expect.poll(workers).toBe(2);
    load.cpu = '2500m';
    await expect.poll(workers).toBe(12);
    // Without this, the HPA could repair a disturbed count before the test sees it.
    const frozen = { ...autoscaling, behavior: { scaleUp: { selectPolicy: 'Disabled' } } };

    for (const [version, flags] of Object.entries({ a: SERVER_SIDE, b: FORCED, c: CLIENT_SIDE, d: CLIENT_SIDE })) {
      await cluster.apply(manifests({ version, worker: { autoscaling: frozen } }), flags);
      const { spec } = await liveWorker(namespace);
      expect(spec.template.spec.containers[0].image).toBe(`nrel/openstudio-server:${version}`);
      expect(spec.replicas).toBe(12);
      expect(await countOwners()).toEqual(owners);
    }

    const control = [find(withStatedCount(manifests({ version: 'd' }), 2), 'Deployment', 'worker')];
    const { stderr } = await cluster.tryApply(control, [...SERVER_SIDE, '--dry-run=server']);
    expect(/conflict with "kube-controller-manager".*\.spec\.replicas/.test(stderr)).toBe(owners.length > 0);
    await cluster.apply(control, FORCED);
    expect(await workers()).toBe(2);
  },
);

test('a fixed count of 3 stays 3 through upgrades', async () => {
  const { manifests, workers, countOwners } = installationIn(cluster, 'fixed', { worker: { replicas: 3 } });
  for (const version of ['a', 'b']) {
    await cluster.apply(manifests({ version }));
    expect(await workers()).toBe(3);
  }
  expect(await countOwners()).toEqual(['kubectl']);
  expect((await cluster.get('hpa', 'fixed')).items).toEqual([]);
});

test('rolling to Recreate applies, where a strategy left to the server blocks it', async () => {
  const recreate = { worker: { replicas: 1, strategy: { type: 'Recreate' } } };
  const stated = installationIn(cluster, 'stated');
  await cluster.apply(stated.manifests());
  await cluster.apply(stated.manifests({ worker: { strategy: { type: 'Recreate' } } }));
  expect((await liveWorker('stated')).spec.strategy).toEqual({ type: 'Recreate' });

  const defaulted = installationIn(cluster, 'defaulted', recreate);
  const control = defaulted.manifests();
  find(control, 'Deployment', 'worker').spec.strategy = undefined;
  await cluster.apply(control);
  expect((await cluster.tryApply(defaulted.manifests(), FORCED)).stderr).toContain(
    'spec.strategy.rollingUpdate: Forbidden',
  );
});

test('a switch to KEDA keeps the count, and names the one live HPA for KEDA to take over', async () => {
  await installKedaDefinitions(cluster);
  const { manifests, workers, scaleTo } = installationIn(cluster, 'to-keda', { worker: { autoscaling } });
  await cluster.apply(manifests());
  await scaleTo(9);
  const templateBefore = (await liveWorker('to-keda')).spec.template;

  await cluster.apply(manifests({ worker: { autoscaling: { ...autoscaling, outstandingWork: true } } }));
  const { metadata, spec } = await cluster.get('scaledobject/worker', 'to-keda');
  const hpas = (await cluster.get('hpa', 'to-keda')).items.map((hpa) => hpa.metadata.name);
  expect(await workers()).toBe(9);
  expect((await liveWorker('to-keda')).spec.template).toEqual(templateBefore);
  expect(hpas).toEqual([spec.advanced.horizontalPodAutoscalerConfig.name]);
  expect(metadata.annotations['scaledobject.keda.sh/transfer-hpa-ownership']).toBe('true');

  // What Argo CD, Flux or Helm does to an object that left the manifests.
  await cluster.kubectl(['delete', 'hpa', 'worker-hpa', '-n', 'to-keda']);
  expect(await workers()).toBe(9);
});
