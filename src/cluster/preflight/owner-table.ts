import { boundsOf, HPA } from '../../kubernetes/autoscaler.js';
import { describe, type Resource } from '../../kubernetes/resource.js';
import { countOwnersOf, describeOwner } from '../ownership/owners.js';
import { liveCountOf } from '../ownership/scaling.js';
import type { Survey } from '../survey/survey.js';

/** A heading, then a row for each workload. */
export function ownerTable({ targets }: Survey): string[][] {
  const rows = targets.flatMap(({ wanted, live, scaling }) => {
    if (!scaling) return [];
    const count = live ? String(liveCountOf(live) ?? '?') : 'new';
    const owners = live ? countOwnersOf(live).map(describeOwner).join(', ') || 'nobody' : '-';
    return [
      [wanted.namespace ?? '-', describe(wanted), count, scaling.live.map(withBounds).join(', ') || 'none', owners],
    ];
  });
  return [['NAMESPACE', 'WORKLOAD', 'COUNT', 'AUTOSCALER', 'OWNER OF spec.replicas'], ...rows];
}

function withBounds(autoscaler: Resource): string {
  const { floor, ceiling } = boundsOf(autoscaler);
  return `${autoscaler.type === HPA ? 'HPA' : autoscaler.kind} ${autoscaler.name} (${floor} to ${ceiling})`;
}
