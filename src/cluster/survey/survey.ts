import type { Resource } from '../../kubernetes/resource.js';
import type { KubeObject } from '../../manifests/object.js';
import type { Applier } from '../ownership/applier.js';
import type { Scaling } from '../ownership/scaling.js';
import type { HelmRelease, ReleaseName } from '../releases/helm-release.js';

export interface Cause {
  /** Such as `spec.strategy.rollingUpdate`, or '' when the server names no field. */
  readonly field: string;
  readonly message: string;
}

/** How a dry run ended: with the object as it would be stored, or with the server's reasons against it. */
export interface Outcome {
  readonly result?: KubeObject;
  readonly causes: readonly Cause[];
}

export interface Trials {
  readonly conflicts: readonly Cause[];
  /** The apply as things stand, forced past its conflicts. */
  readonly asIs: Outcome;
  readonly afterAdopt: Outcome;
}

/** An object of the manifests, and its state on the cluster. */
export interface Target {
  /** As the applier will send it. Its namespace is undefined only if its kind has none. */
  readonly wanted: Resource;
  readonly live: KubeObject | undefined;
  readonly isServed: boolean;
  /** Set for a workload. */
  readonly scaling: Scaling | undefined;
  readonly trials: Trials;
}

export interface LiveRelease extends HelmRelease {
  /** Its live objects that the manifests lack. */
  readonly leftovers: readonly Resource[];
}

/** What the manifests rely on, outside themselves. */
export interface Surroundings {
  /** Each object that was looked up, by identity, or null if it does not exist. */
  readonly referred: ReadonlyMap<string, KubeObject | null>;
  readonly storageClasses: readonly KubeObject[] | undefined;
  readonly hasResourceMetrics: boolean | undefined;
}

/** All that preflight and adopt know. What follows from it takes no further request. */
export interface Survey {
  readonly applier: Applier;
  readonly targets: readonly Target[];
  /** Objects of the manifests that the applier decrypts first, and that are therefore no targets. */
  readonly encrypted: readonly Resource[];
  /** The Helm releases that share an object with the manifests. */
  readonly releases: readonly LiveRelease[];
  /** The release that Helm will apply the manifests as, if Helm is the applier and its name is known. */
  readonly upgraded: ReleaseName | undefined;
  /** Whether adopt is to remove the records of those releases. */
  readonly leavesHelm: boolean;
  readonly surroundings: Surroundings;
  /** Why something could not be read. */
  readonly unread: readonly string[];
}

export function upgradedRelease<Release extends HelmRelease>(
  releases: readonly Release[],
  upgraded: ReleaseName | undefined,
): Release | undefined {
  return releases.find(({ name, namespace }) => name === upgraded?.name && namespace === upgraded.namespace);
}
