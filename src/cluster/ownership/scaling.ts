import { boundsOf, HPA, isAutoscaler, takesOver, targetOf } from '../../kubernetes/autoscaler.js';
import { Multimap } from '../../kubernetes/multimap.js';
import { identityOf, type Resource } from '../../kubernetes/resource.js';
import { SCALABLE, statesCount } from '../../kubernetes/workload.js';
import { type KubeObject, listAt, numberAt, stringAt, valueAt } from '../../manifests/object.js';

/** Who scales a workload, now and once the manifests are applied. */
export interface Scaling {
  readonly live: readonly Resource[];
  /** Those of the manifests; failing that, the live ones, unless the manifest states a count. */
  readonly next: readonly Resource[];
  /** Live ones that would compete with the manifests. */
  readonly superseded: readonly Resource[];
}

/** Indexes the autoscalers. The function it returns gives undefined for an object that is no workload. */
export function indexScaling(manifests: readonly Resource[], liveAutoscalers: readonly Resource[]) {
  const planned = byTarget(manifests.filter(isAutoscaler));
  const running = byTarget(liveAutoscalers.filter((autoscaler) => !isMadeByKeda(autoscaler)));
  const inManifests = new Set(manifests.map(({ identity }) => identity));

  return (workload: Resource): Scaling | undefined => {
    const [own, live] = [planned.all(workload.identity), running.all(workload.identity)];
    if (!SCALABLE.includes(workload.type) && own.length + live.length === 0) return undefined;
    const others = live.filter((other) => !inManifests.has(other.identity) && !own.some((it) => takesOver(it, other)));
    const isDecided = own.length > 0 || statesCount(workload);
    return { live, next: isDecided ? own : others, superseded: isDecided ? others : [] };
  };
}

export function isAutoscaled(scaling: Scaling | undefined): boolean {
  return scaling !== undefined && scaling.next.length > 0;
}

export function liveCountOf(live: KubeObject): number | undefined {
  return numberAt(live, 'spec', 'replicas');
}

/** The count to wake the workload to, if it is at 0 under an HPA, which then does nothing. */
export function wakingCount(live: KubeObject, scaling: Scaling | undefined): number | undefined {
  const [autoscaler] = scaling?.next ?? [];
  const floor = autoscaler?.type === HPA ? boundsOf(autoscaler).floor : 0;
  return liveCountOf(live) === 0 && floor > 0 ? floor : undefined;
}

/** KEDA puts the count back to what it once was when such a ScaledObject is deleted. */
export function restoresCount({ object }: Resource): boolean {
  return valueAt(object, 'spec', 'advanced', 'restoreToOriginalReplicaCount') === true;
}

function byTarget(autoscalers: readonly Resource[]): Multimap<string, Resource> {
  const index = new Multimap<string, Resource>();
  for (const autoscaler of autoscalers) index.add(identityOf(targetOf(autoscaler), autoscaler.namespace), autoscaler);
  return index;
}

function isMadeByKeda({ object }: Resource): boolean {
  return listAt(object, 'metadata', 'ownerReferences').some((owner) => stringAt(owner, 'kind') === 'ScaledObject');
}
