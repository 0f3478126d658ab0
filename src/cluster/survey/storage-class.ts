import { isDeepStrictEqual } from 'node:util';
import type { Resource } from '../../kubernetes/resource.js';
import { type KubeObject, mappingAt } from '../../manifests/object.js';

export const STORAGE_CLASS = 'storage.k8s.io/StorageClass';

/** The fields that differ, and that the server does not let change on a live class. */
export function frozenDifferences({ type, object }: Resource, live: KubeObject): string[] {
  if (type !== STORAGE_CLASS) return [];
  const [wanted, current] = [object, live].map((it) => ({
    provisioner: it.provisioner,
    parameters: mappingAt(it, 'parameters'),
    reclaimPolicy: it.reclaimPolicy ?? 'Delete',
    volumeBindingMode: it.volumeBindingMode ?? 'Immediate',
  }));
  return Object.entries(wanted ?? {})
    .filter(([field, value]) => !isDeepStrictEqual(value, mappingAt(current)[field]))
    .map(([field]) => field);
}
