import { describe } from '../kubernetes/resource.js';
import { selectorOf } from '../kubernetes/workload.js';
import { stringAt } from '../manifests/object.js';
import type { Rule } from './engine/rule.js';

const MOST_NAMED = 3;

export const selectorOverlap: Rule = function* ({ autoscaled, pods }) {
  for (const [on, [autoscaler]] of autoscaled) {
    const selector = selectorOf(on);
    if (!selector || !autoscaler) continue;
    // An Argo Rollout may borrow its pods from a Deployment.
    const lender = stringAt(on.object, 'spec', 'workloadRef', 'name');
    const others = take(pods.matching(selector, on), MOST_NAMED + 1)
      .filter(({ identity, name }) => identity !== on.identity && name !== lender)
      .slice(0, MOST_NAMED);
    if (others.length === 0) continue;
    yield {
      on,
      field: ['spec', 'selector'],
      involving: [autoscaler, ...others],
      message:
        `its selector also matches the pods of ${others.map(describe).join(', ')}, ` +
        `so ${describe(autoscaler)} measures and counts those too`,
      remedy: 'change a label on the other pods, or give this selector one more label (which recreates the workload)',
    };
  }
};

/** The first few items, without producing the rest. */
function take<Item>(items: Iterable<Item>, count: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) {
    if (taken.push(item) === count) break;
  }
  return taken;
}
