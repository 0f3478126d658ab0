import { isAutoscaler, targetOf } from '../../kubernetes/autoscaler.js';
import { annotationOf, identityOf, type Resource } from '../../kubernetes/resource.js';
import { isMapping, type KubeObject, type Mapping } from '../../manifests/object.js';
import { LAST_APPLIED } from '../ownership/applier.js';
import type { HelmRelease } from './helm-release.js';

// A client-side apply removes what the previous manifest had. kubectl keeps that on the object, Helm in its release.

export function lastAppliedOf(live: KubeObject): Mapping | undefined {
  try {
    const parsed: unknown = JSON.parse(annotationOf({ object: live }, LAST_APPLIED) ?? '');
    return isMapping(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

export function isSameObject(wanted: Resource, stored: Resource): boolean {
  const isSameName = wanted.type === stored.type && wanted.name === stored.name;
  return isSameName && (wanted.namespace === undefined || wanted.namespace === stored.namespace);
}

export function storedIn(release: HelmRelease | undefined, wanted: Resource): KubeObject | undefined {
  return release?.objects.find((stored) => isSameObject(wanted, stored))?.object;
}

export function hasStoredAutoscaler({ objects }: HelmRelease, workload: Resource): boolean {
  return objects.some((it) => isAutoscaler(it) && identityOf(targetOf(it), it.namespace) === workload.identity);
}
