import { isDeepStrictEqual } from 'node:util';
import { parseQuantity } from '../../kubernetes/quantity.js';
import type { Resource } from '../../kubernetes/resource.js';
import { type KubeObject, mappingAt, stringAt, valueAt } from '../../manifests/object.js';
import { type Applier, forcesConflicts, usesHelm } from '../ownership/applier.js';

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

export const CLAIM = '/PersistentVolumeClaim';
export const SIZE = ['spec', 'resources', 'requests', 'storage'];

export function sizeOf(claim: KubeObject): bigint {
  return parseQuantity(valueAt(claim, ...SIZE))?.nanos ?? 0n;
}

export function grows(wanted: Resource, live: KubeObject): boolean {
  return wanted.type === CLAIM && sizeOf(wanted.object) > sizeOf(live);
}

export function classNameOf(claim: KubeObject): string | undefined {
  return stringAt(claim, 'spec', 'storageClassName');
}

export function statedClassOf(claim: KubeObject, manifests: readonly Resource[]): Resource | undefined {
  return manifests.find(({ type, name }) => type === STORAGE_CLASS && name === classNameOf(claim));
}

/**
 * The claim at its live size, if it grows in a class that the same apply lets expand before it gets to the claim.
 * A dry run sees only the live class, and would refuse that.
 */
export function withoutGrowth(
  wanted: Resource,
  live: KubeObject | undefined,
  pairs: readonly { readonly wanted: Resource; readonly live: KubeObject | undefined }[],
  applier: Applier,
): Resource {
  if (!live || !grows(wanted, live) || stringAt(live, 'status', 'phase') !== 'Bound') return wanted;
  const manifests = pairs.map((pair) => pair.wanted);
  // kubectl keeps the order of its input. The others apply classes first.
  const earlier =
    usesHelm(applier) || forcesConflicts(applier) ? manifests : manifests.slice(0, manifests.indexOf(wanted));
  const itsClass = statedClassOf(live, earlier);
  const liveClass = pairs.find((pair) => pair.wanted === itsClass)?.live;
  if (itsClass?.object.allowVolumeExpansion !== true || liveClass?.allowVolumeExpansion === true) return wanted;
  const requests = { storage: valueAt(live, ...SIZE) };
  const resources = { ...mappingAt(wanted.object, 'spec', 'resources'), requests };
  return { ...wanted, object: { ...wanted.object, spec: { ...mappingAt(wanted.object, 'spec'), resources } } };
}
