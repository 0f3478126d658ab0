import { expect, onTestFinished } from 'vitest';
import { synthesize } from '../../../src/openstudio/synthesize.js';
import { find } from '../../support/synth.js';
import { eventually } from './control-plane.js';

export const SERVER_SIDE = ['--server-side'];
export const FORCED = ['--server-side', '--force-conflicts'];
export const CLIENT_SIDE = [];

/** An installation in a namespace of its own. `manifests` takes props on top of those given here. */
export function installationIn(cluster, namespace, props = {}) {
  const manifests = (more) => synthesize({ provider: 'local', namespace, ...props, ...more });
  const workers = () => cluster.replicas('worker', namespace);
  return {
    manifests,
    workers,
    kubectl: (args, stdin) => cluster.run('kubectl', ['-n', namespace, ...args], stdin),
    scaleTo: (count) => raiseCount(cluster, { namespace, hpa: 'worker-hpa', count }),

    async countOwners() {
      const { managedFields } = (await cluster.get('deployment/worker', namespace)).metadata;
      return managedFields.filter(({ fieldsV1 }) => fieldsV1['f:spec']?.['f:replicas']).map(({ manager }) => manager);
    },
  };
}

/** The manifests as the Helm chart wrote them: with a count on the workers, whoever else owns it. */
export function withStatedCount(manifests, replicas) {
  find(manifests, 'Deployment', 'worker').spec.replicas = replicas;
  return manifests;
}

const autoscalersIn = (namespace) => `/apis/autoscaling/v2/namespaces/${namespace}/horizontalpodautoscalers`;

/** The controller works on every HPA once a second, also on those that earlier tests left. */
export function dropAutoscalersAfterTest(cluster, namespace) {
  onTestFinished(() => cluster.api('DELETE', autoscalersIn(namespace)));
}

/** Has the real HPA scale the workers up by raising its floor for a while. With no metrics, it then leaves them alone. */
export async function raiseCount(cluster, { namespace, hpa, count }) {
  const path = `${autoscalersIn(namespace)}/${hpa}`;
  const setFloor = (minReplicas) =>
    cluster.api('PATCH', `${path}?fieldManager=kubectl-patch`, { spec: { minReplicas } });
  const { minReplicas } = (await cluster.api('GET', path)).spec;
  // Each time, as Argo CD may heal the floor before the HPA has seen it.
  await eventually(async () => {
    await setFloor(count);
    expect(await cluster.replicas('worker', namespace)).toBe(count);
  });
  await setFloor(minReplicas);
}

/** Starts to record the workers' count. The function it returns gives each count that the server has stored since. */
export async function watchCount(cluster, namespace) {
  const path = `/apis/apps/v1/namespaces/${namespace}/deployments?fieldSelector=metadata.name=worker`;
  const { metadata, items } = await cluster.api('GET', path);
  return async () => {
    const watch = `${path}&watch=1&timeoutSeconds=1&resourceVersion=${metadata.resourceVersion}`;
    const events = (await cluster.raw('GET', watch)).split('\n').filter(Boolean);
    const counts = [...items, ...events.map((event) => JSON.parse(event).object)].map(({ spec }) => spec.replicas);
    return counts.filter((count, index) => count !== counts[index - 1]);
  };
}
