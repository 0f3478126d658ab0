import type { Resource } from '../../kubernetes/resource.js';
import type { KubeObject, Mapping } from '../../manifests/object.js';

/** A patch or a deletion is sent with the version that was read, so the server refuses it if the object has changed. */
export type Write =
  | { readonly verb: 'patch'; readonly body: Mapping; readonly subresource?: string }
  | { readonly verb: 'create'; readonly body: KubeObject }
  | { readonly verb: 'delete' };

export interface Cure {
  /** For the plan. */
  readonly summary: string;
  readonly write: Write;
}

/**
 * The work on one object. It is derived from the live state each time, and never stored, which is why a write can
 * be retried, and why a second run finishes the job of one that was killed.
 */
export interface Step {
  readonly on: Resource;
  /** The object when it was surveyed, for the plan and the backup. */
  readonly before: KubeObject | undefined;
  /** What is left to do, in order. Only the first write is sure to fit this state. */
  readonly curesFor: (live: KubeObject | undefined) => readonly Cure[];
}

export function patch(summary: string, body: Mapping, subresource?: string): Cure {
  return { summary, write: { verb: 'patch', body, subresource } };
}
