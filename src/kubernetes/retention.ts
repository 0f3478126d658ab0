import { withSyncOptions } from './argo.js';

/** Annotations under which Argo CD, Flux and Helm leave an object in place when it drops out of the manifests. */
export function retained(annotations?: Readonly<Record<string, string>>): Record<string, string> {
  return {
    ...withSyncOptions(annotations, 'Prune=false', 'Delete=false'),
    'kustomize.toolkit.fluxcd.io/prune': 'disabled',
    'helm.sh/resource-policy': 'keep',
  };
}
