import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';

const GROUP_VERSION = 'metrics.k8s.io/v1beta1';
const API_SERVICE = 'v1beta1.metrics.k8s.io';

/**
 * Stands in for metrics-server and the kubelet until the test ends: the pods that an HPA asks about turn ready,
 * and each container reports `load.cpu`, which the test may change. A sidecar is idle.
 */
export async function serveMetrics(cluster, load) {
  const [cert, key] = ['crt', 'key'].map((type) =>
    readFileSync(join(cluster.folder, `certificates/apiserver.${type}`)),
  );
  const server = createServer({ cert, key }, async (request, response) => {
    const body = await answer(cluster, new URL(request.url, 'https://localhost'), load).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const service = { name: 'metrics', namespace: 'kube-system' };
  await cluster.apply([
    { apiVersion: 'v1', kind: 'Service', metadata: service, spec: { type: 'ExternalName', externalName: 'localhost' } },
    {
      apiVersion: 'apiregistration.k8s.io/v1',
      kind: 'APIService',
      metadata: { name: API_SERVICE },
      spec: {
        group: 'metrics.k8s.io',
        version: 'v1beta1',
        service: { ...service, port: server.address().port },
        insecureSkipTLSVerify: true,
        groupPriorityMinimum: 100,
        versionPriority: 100,
      },
    },
  ]);
  onTestFinished(async () => {
    // In this order, or discovery stalls.
    await cluster.kubectl(['delete', 'apiservice', API_SERVICE]);
    server.close().closeAllConnections();
  });
  await expect
    .poll(async () => (await cluster.get(`apiservice/${API_SERVICE}`)).status.conditions[0].status)
    .toBe('True');
}

async function answer(cluster, url, load) {
  if (url.pathname === `/apis/${GROUP_VERSION}`) {
    const resources = [{ name: 'pods', namespaced: true, kind: 'PodMetrics', verbs: ['get', 'list'] }];
    return { apiVersion: 'v1', kind: 'APIResourceList', groupVersion: GROUP_VERSION, resources };
  }
  const namespace = /\/namespaces\/([^/]+)\/pods$/.exec(url.pathname)?.[1];
  if (!namespace) return undefined;

  const { items: pods } = await cluster.api('GET', `/api/v1/namespaces/${namespace}/pods${url.search}`);
  for (const { metadata } of pods.filter(({ status }) => status.phase === 'Pending'))
    await markReady(cluster, metadata);
  const items = pods.map(({ metadata, spec }) => ({
    metadata: { name: metadata.name, namespace },
    timestamp: new Date().toISOString(),
    window: '15s',
    containers: [
      ...spec.containers.map(({ name }) => ({ name, usage: { cpu: load.cpu } })),
      ...(spec.initContainers ?? []).map(({ name }) => ({ name, usage: { cpu: '0' } })),
    ],
  }));
  return { apiVersion: GROUP_VERSION, kind: 'PodMetricsList', items };
}

/** Started long ago, since the HPA distrusts the CPU of a new pod. */
function markReady(cluster, { name, namespace }) {
  const startTime = new Date(Date.now() - 3_600_000).toISOString();
  const status = {
    phase: 'Running',
    startTime,
    conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: startTime }],
  };
  // The pod may have gone meanwhile.
  return cluster.api('PATCH', `/api/v1/namespaces/${namespace}/pods/${name}/status`, { status }).catch(() => {});
}
