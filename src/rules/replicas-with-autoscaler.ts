import { describe, type Resource } from '../kubernetes/resource.js';
import { statesCount } from '../kubernetes/workload.js';
import { valueAt } from '../manifests/object.js';
import type { Rule } from './engine/rule.js';

const countOf = ({ object }: Resource) => valueAt(object, 'spec', 'replicas');

export const replicasWithAutoscaler: Rule = function* ({ autoscaled, patches }) {
  for (const [workload, [autoscaler]] of autoscaled) {
    if (!autoscaler) continue;
    const patched = patches.all(workload).filter(statesCount);
    // In a patch, null removes the key, which is the cure.
    const isRemoved = patched.some((patch) => countOf(patch) === null);
    const stating = [...(isRemoved ? [] : [workload]), ...patched.filter((patch) => countOf(patch) !== null)];
    for (const on of stating.filter(statesCount)) {
      yield {
        on,
        field: ['spec', 'replicas'],
        involving: [autoscaler],
        message: `${describe(autoscaler)} owns the count, yet replicas is stated too: ${effectOf(countOf(on))}`,
        remedy:
          "remove the replicas key, and set the autoscaler's floor instead; on a live cluster run " +
          'openstudio-k8s adopt first, or dropping the key can reset the count to 1',
      };
    }
  }
};

function effectOf(count: unknown): string {
  if (count === 0) return 'each apply fails on a conflict or stops every pod, and an HPA never scales up from 0';
  const reset = typeof count === 'number' ? count : '1 (null is not omission)';
  return `once it has scaled, each apply fails on a conflict or resets the count to ${reset}`;
}
