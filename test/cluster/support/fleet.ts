import { expect } from 'vitest';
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

    /** Has the real HPA scale up by raising its floor for a while. With no metrics, it then leaves the count alone. */
    async scaleTo(count) {
      const floor = (minReplicas) => [
        'patch',
        'hpa',
        'worker-hpa',
        '-n',
        namespace,
        '-p',
        JSON.stringify({ spec: { minReplicas } }),
      ];
      const { minReplicas } = find(manifests(), 'HorizontalPodAutoscaler').spec;
      await cluster.kubectl(floor(count));
      await eventually(async () => expect(await workers()).toBe(count));
      await cluster.kubectl(floor(minReplicas));
    },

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
