import { join } from 'node:path';
import { expect, test } from 'vitest';
import { synthesize } from '../../src/openstudio/synthesize.js';
import { render } from '../support/render.js';
import { outputOf } from '../support/run.js';
import { useControlPlane } from './support/control-plane.js';
import { clientSide, freshNamespace, serverSide } from './support/namespace.js';

const cluster = useControlPlane();
const CHART = join(import.meta.dirname, 'fixtures/registry-chart');
const KINDS = 'deployments,daemonsets,services,persistentvolumeclaims';

const isOurs = ({ metadata }) => /local-registry$|^containerd-registry-config$|^high-priority$/.test(metadata.name);

async function liveChart(helm) {
  const site = await freshNamespace(cluster);
  await outputOf(cluster.run(helm, ['install', 'study', CHART, '-n', site.namespace]));
  const values = 'provider: {name: aws}\nlocalRegistry: {enabled: true}';
  const { objects } = await render(['study', '-n', site.namespace, '-f', '-'], values);
  return { site, objects: objects.filter(isOurs) };
}

async function identities(site) {
  return (await site.get(KINDS)).items.map(({ kind, metadata, spec }) => [kind, metadata.uid, spec.clusterIP]);
}

test.each([
  ['helm', 'server-side', serverSide('kubectl')],
  ['helm3', 'client-side', clientSide('kubectl-client-side-apply')],
])("a registry from %s is taken over by a %s apply, and its nodes' pod gives up rights", async (helm, _, way) => {
  const { site, objects } = await liveChart(helm);
  const before = await identities(site);
  const adopted = await site.adopt(objects, { ours: [...way.ours, '--leave-helm'] });
  expect(adopted.exitCode, adopted.stdout + adopted.stderr).toBe(0);
  await site.apply(objects, way);

  expect(await identities(site)).toEqual(before);
  const nodePod = (await site.get('daemonset/containerd-registry-config')).spec.template.spec;
  expect(nodePod.hostPID).toBeUndefined();
  expect(nodePod.volumes.map(({ hostPath }) => hostPath.path)).toEqual([
    '/etc/containerd/certs.d',
    '/etc/containerd/certs.d:/etc/docker/certs.d',
  ]);
  const { strategy, template } = (await site.get('deployment/study-local-registry')).spec;
  expect(strategy).toEqual({ type: 'Recreate' });
  expect(template.spec.volumes).toEqual([
    { name: 'registry-data', persistentVolumeClaim: { claimName: 'study-local-registry' } },
  ]);
});

test('without adopt the apply is refused, as preflight says', async () => {
  const { site, objects } = await liveChart('helm');
  expect((await site.preflight(objects, serverSide('kubectl'))).errors).not.toEqual([]);
  expect((await site.tryApply(objects, serverSide('kubectl'))).stderr).toContain('conflicts with "helm"');
});

test('a cache with every setting passes strict validation, and a second apply changes nothing', async () => {
  const site = await freshNamespace(cluster);
  const objects = synthesize({
    provider: 'aws',
    namespace: site.namespace,
    registry: { cacheOf: 'docker.io', cacheLoginSecretName: 'hub', nodePort: 30500, storage: false },
    nodeMirrors: { mirrors: { 'quay.io': { url: 'https://mirror.example.com', skipVerify: true } } },
  }).filter(isOurs);
  const generations = async () =>
    (await site.get(KINDS)).items.map(({ metadata, spec }) => [metadata.generation, spec]);
  await site.apply(objects, serverSide('kubectl'), '--validate=strict');
  const first = await generations();
  expect(first).toHaveLength(3);
  await site.apply(objects, serverSide('kubectl'));
  expect(await generations()).toEqual(first);
});
