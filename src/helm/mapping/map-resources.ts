import { parseQuantity } from '../../kubernetes/quantity.js';
import { isMapping, mappingAt, valueAt } from '../../manifests/object.js';
import type { PropsDraft } from './props-draft.js';

/** For the six workloads whose resources have defaults in the chart. */
export function mapContainerResources(draft: PropsDraft, prop: string, parent: string): void {
  mapResources(draft, prop, parent);
  mapRemovedRequests(draft, prop, `${parent}.resources`);
  dropOutgrownLimits(draft, prop, `${parent}.resources`);
}

export function mapResources(draft: PropsDraft, prop: string, parent: string): void {
  // An empty amount is one that the chart leaves out.
  const stated = (amounts: unknown) =>
    isMapping(amounts) ? Object.fromEntries(Object.entries(amounts).filter(([, amount]) => amount !== '')) : amounts;
  for (const side of ['requests', 'limits']) {
    draft.optional(`${prop}.resources.${side}`, `${parent}.resources.${side}`, stated);
  }
}

/** Left out of the props, a request would get our default, and so come back. Kubernetes takes 0 as no request. */
function mapRemovedRequests(draft: PropsDraft, prop: string, key: string): void {
  const { values } = draft;
  const isRemoved = (resource: string) =>
    ['requests', 'limits'].every((side) => values.optional(`${key}.${side}.${resource}`) === undefined);
  for (const resource of ['cpu', 'memory'].filter(isRemoved)) {
    const request = `${key}.requests.${resource}`;
    // The chart fails without the section, so nothing live runs that way.
    if (values.optional(`${key}.requests`) === undefined) draft.text(`${prop}.resources.requests.${resource}`, request);
    else {
      draft.set(`${prop}.resources.requests.${resource}`, '0', request);
      values.warn(request, `removed, so the pod requests no ${resource}, and may be starved of it`);
    }
  }
}

/** Kubernetes refuses a limit below its request, so a default limit that the values outgrew was never in force. */
function dropOutgrownLimits(draft: PropsDraft, prop: string, key: string): void {
  const { values } = draft;
  const resources = mappingAt(draft.props, prop, 'resources');
  const outgrown = ['cpu', 'memory'].filter((resource) => {
    const [request, limit] = ['requests', 'limits'].map((side) => parseQuantity(valueAt(resources, side, resource)));
    return request && limit && request.nanos > limit.nanos && !values.isSupplied(`${key}.limits.${resource}`);
  });
  if (outgrown.length === 0) return;
  const kept = Object.entries(mappingAt(resources, 'limits')).filter(([resource]) => !outgrown.includes(resource));
  draft.set(`${prop}.resources.limits`, Object.fromEntries(kept));
  values.notes.push(
    `${key}: the chart's default limit on ${outgrown.join(' and ')} is below your request, and is left out`,
  );
}
