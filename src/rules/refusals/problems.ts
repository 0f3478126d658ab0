import type { Resource } from '../../kubernetes/resource.js';
import type { Problem } from '../engine/rule.js';
import { nameOf, type Refusal } from './shape.js';

const REMOVED_VERSIONS = new Map([
  ['autoscaling/v2beta1', { since: '1.25', successor: 'autoscaling/v2' }],
  ['autoscaling/v2beta2', { since: '1.26', successor: 'autoscaling/v2' }],
  ['policy/v1beta1', { since: '1.25', successor: 'policy/v1' }],
]);

/** Why the server refuses an object: for the given faults, and for a version that it no longer has. */
export function* refusalProblems({ object, kind }: Resource, refusals: readonly Refusal[]): Generator<Problem> {
  for (const { field, fault, remedy } of refusals) {
    yield { field, message: `${nameOf(field)} ${fault}, so the ${kind} is refused`, remedy };
  }
  const removed = REMOVED_VERSIONS.get(object.apiVersion);
  if (!removed) return;
  yield {
    field: ['apiVersion'],
    // Many charts fall back to such a version only when helm template has no cluster to ask.
    severity: 'warning',
    message: `Kubernetes ${removed.since} and later have no ${object.apiVersion}, and refuse the ${kind}`,
    remedy: `use ${removed.successor}; if a chart chose the version, give helm template --kube-version or --api-versions`,
  };
}
