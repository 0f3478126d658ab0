import { randomUUID } from 'node:crypto';
import { commandsOn } from './commands.js';
import { dropAutoscalersAfterTest, raiseCount, watchCount } from './fleet.js';

export const serverSide = (manager) => ({
  kubectl: ['--server-side', `--field-manager=${manager}`],
  ours: ['--field-manager', manager],
});

export const clientSide = (manager) => ({
  kubectl: [`--field-manager=${manager}`],
  ours: ['--field-manager', manager, '--client-side'],
});

/** An empty namespace for one test. Its functions take manifests that state none, and `serverSide(...)` or `clientSide(...)`. */
export async function freshNamespace(cluster) {
  const namespace = `test-${randomUUID().slice(0, 8)}`;
  const scope = ['-n', namespace];
  const commands = commandsOn(cluster);
  await cluster.api('POST', '/api/v1/namespaces?fieldManager=kubectl-create', { metadata: { name: namespace } });
  dropAutoscalersAfterTest(cluster, namespace);
  return {
    namespace,
    kubectl: (...args) => cluster.kubectl([...args, ...scope]),
    get: (resource) => cluster.get(resource, namespace),
    workers: () => cluster.replicas('worker', namespace),
    watchCount: () => watchCount(cluster, namespace),
    scaleTo: (count) => raiseCount(cluster, { namespace, hpa: 'worker-hpa', count }),
    apply: (manifests, way, ...flags) => cluster.apply(manifests, [...way.kubectl, ...scope, ...flags]),
    tryApply: (manifests, way, ...flags) => cluster.tryApply(manifests, [...way.kubectl, ...scope, ...flags]),
    preflight: (manifests, way, options) => commands.preflight(manifests, [...way.ours, ...scope], options),
    adopt: (manifests, way, options) => commands.adopt(manifests, [...way.ours, ...scope], options),
  };
}
