import { HPA, isAutoscaler, targetOf } from '../../kubernetes/autoscaler.js';
import { Multimap } from '../../kubernetes/multimap.js';
import type { Reference, Resource } from '../../kubernetes/resource.js';
import { SCALABLE, selectorOf } from '../../kubernetes/workload.js';
import { listAt, valueAt } from '../../manifests/object.js';
import { NearestIndex, type Viewpoint } from './nearest-index.js';
import { PodIndex } from './pod-index.js';

// An export of a cluster holds these beside the objects that made them.
const GENERATED = [HPA, 'apps/ReplicaSet', 'batch/Job', '/Pod'];

/** The objects under check, indexed once so that no rule has to search them. */
export class Inventory {
  readonly pods: PodIndex;
  /** Each workload that an HPA or ScaledObject targets, with those that do. */
  readonly autoscaled = new Multimap<Resource, Resource>();
  /** Kustomize patches, by the workload they change. */
  readonly patches = new Multimap<Resource, Resource>();
  private readonly byType = new Multimap<string, Resource>();
  private readonly index = new NearestIndex();

  constructor(resources: readonly Resource[]) {
    const written = resources.filter((resource) => !isGenerated(resource));
    const complete = new Set(written.filter((resource) => !isFragment(resource)).map(keyOf));
    const isPatch = (resource: Resource) => isFragment(resource) && complete.has(keyOf(resource));

    for (const resource of written.filter((resource) => !isPatch(resource))) {
      this.byType.add(resource.type, resource);
      for (const key of [keyOf(resource), `type:${resource.type}`, `name:${resource.name}`])
        this.index.add(key, resource);
    }
    for (const patch of written.filter(isPatch)) {
      for (const workload of this.resolve(patch, patch)) this.patches.add(workload, patch);
    }
    for (const autoscaler of written.filter((resource) => isAutoscaler(resource) && !isPatch(resource))) {
      for (const workload of this.resolve(targetOf(autoscaler), autoscaler)) this.autoscaled.add(workload, autoscaler);
    }
    this.pods = new PodIndex(this);
  }

  ofType(...types: readonly string[]): Resource[] {
    return types.flatMap((type) => this.byType.all(type));
  }

  /** The nearest definitions of what a reference names. */
  resolve(reference: Reference, from: Viewpoint): readonly Resource[] {
    return this.index.find(keyOf(reference), from);
  }

  resolveAnywhere(reference: Reference, from: Viewpoint): readonly Resource[] {
    return this.index.findAnywhere(keyOf(reference), from);
  }

  /** The nearest objects of a type in the same namespace. */
  neighbours(type: string, from: Viewpoint): readonly Resource[] {
    return this.index.find(`type:${type}`, from);
  }

  /** The nearest objects of a name, of any type and in any namespace. */
  namesakes(name: string, from: Viewpoint): readonly Resource[] {
    return this.index.findAnywhere(`name:${name}`, from);
  }
}

function keyOf({ group, kind, name }: Reference): string {
  return `${group}/${kind}/${name}`;
}

function isGenerated({ type, object }: Resource): boolean {
  const owners = listAt(object, 'metadata', 'ownerReferences');
  return GENERATED.includes(type) && owners.some((owner) => valueAt(owner, 'controller') === true);
}

/** It lacks a field without which the server would refuse it. */
function isFragment(resource: Resource): boolean {
  if (isAutoscaler(resource)) return valueAt(resource.object, 'spec', 'scaleTargetRef') === undefined;
  return SCALABLE.includes(resource.type) && selectorOf(resource) === undefined;
}
