import { groupOf, mappingAt, stringAt, valueAt } from '../manifests/object.js';
import type { Reference, Resource } from './resource.js';
import { podLabelsOf, podTemplateOf } from './workload.js';

// Progressive delivery: two controllers that take a Deployment's pods over, and run them under another object.

export const CANARY = 'flagger.app/Canary';
export const ROLLOUT = 'argoproj.io/Rollout';

/** Flagger tells its primary's pods apart by the first of these in the selector. */
const FLAGGER_LABELS = ['app', 'name', 'app.kubernetes.io/name'];

/** The workload whose pod template a Flagger Canary or an Argo Rollout uses. Undefined for any other object. */
export function lenderOf({ type, object }: Pick<Resource, 'type' | 'object'>): Reference | undefined {
  if (type !== CANARY && type !== ROLLOUT) return undefined;
  const reference = valueAt(object, 'spec', type === CANARY ? 'targetRef' : 'workloadRef');
  const name = stringAt(reference, 'name');
  const group = groupOf(stringAt(reference, 'apiVersion') || 'apps/v1');
  return name ? { group, kind: stringAt(reference, 'kind') || 'Deployment', name } : undefined;
}

/** The Deployment whose count this object owns, and holds at 0. A Rollout leaves it alone unless told to scale it down. */
export function parkedBy(owner: Pick<Resource, 'type' | 'object'>): Reference | undefined {
  const lender = lenderOf(owner);
  const scaleDown = stringAt(owner.object, 'spec', 'workloadRef', 'scaleDown');
  const parks = owner.type === CANARY || scaleDown === 'onsuccess' || scaleDown === 'progressively';
  return parks && lender?.kind === 'Deployment' ? lender : undefined;
}

/** The workload that Flagger creates to run the pods. */
export function primaryOf(lender: Reference): Reference {
  return { group: lender.group, kind: lender.kind, name: `${lender.name}-primary` };
}

/** The `spec` of that workload, without a count. */
export function primarySpecOf(lender: Resource) {
  const selected = mappingAt(lender.object, 'spec', 'selector', 'matchLabels');
  const key = FLAGGER_LABELS.find((it) => stringAt(selected, it));
  const own = key ? { [key]: `${stringAt(selected, key)}-primary` } : {};
  const template = { ...podTemplateOf(lender), metadata: { labels: { ...podLabelsOf(lender), ...own } } };
  return { selector: { matchLabels: own }, template };
}
