import { boundsOf } from '../kubernetes/autoscaler.js';
import { describe, type Resource } from '../kubernetes/resource.js';
import { parseSelector } from '../kubernetes/selector.js';
import { fixedCountOf, podsIn, SCALABLE } from '../kubernetes/workload.js';
import { valueAt } from '../manifests/object.js';
import type { Inventory } from './engine/inventory.js';
import type { Rule } from './engine/rule.js';

export const budgetBlocksDrain: Rule = function* (inventory) {
  const budgetOf = new Map<Resource, Resource>();
  for (const on of inventory.ofType('policy/PodDisruptionBudget')) {
    const covered = coveredBy(on, inventory);
    const scalable = covered.filter(({ type }) => SCALABLE.includes(type));
    const workloads = scalable.length > 0 ? scalable : covered.filter(({ type }) => type === '/Pod');
    const total = workloads.reduce((sum, workload) => sum + fewestPods(inventory, workload), 0);
    const [first] = workloads;
    if (!first || total === 0) continue;

    const shared = workloads.find((workload) => (budgetOf.get(workload) ?? on).identity !== on.identity);
    const earlier = shared && budgetOf.get(shared);
    for (const workload of workloads) budgetOf.set(workload, on);
    if (shared && earlier) {
      yield {
        on,
        field: ['spec', 'selector'],
        involving: [shared, earlier],
        message: `${describe(earlier)} covers ${describe(shared)} too, and a pod under two budgets cannot be evicted`,
        remedy: 'keep one budget for these pods',
      };
    }

    const setting = valueAt(on.object, 'spec', 'maxUnavailable') == null ? 'minAvailable' : 'maxUnavailable';
    const amount = valueAt(on.object, 'spec', setting);
    // Both percentages are rounded up. With neither setting, the controller allows no eviction.
    const pods = podsIn(amount ?? '100%', total, Math.ceil);
    if (pods === undefined || (setting === 'minAvailable' ? total - pods : pods) > 0) continue;
    const mayHaveMorePods = covered.length > workloads.length && setting === 'minAvailable' && amount !== '100%';
    const stated = amount == null ? 'a budget with no setting' : `${setting}: ${amount}`;
    yield {
      on,
      field: ['spec', setting],
      involving: workloads,
      severity: mayHaveMorePods ? 'warning' : 'error',
      message:
        `${stated} allows no eviction while ${describe(first)}${workloads.length > 1 ? ' and others' : ''} ` +
        `run ${total} pod${total === 1 ? '' : 's'}, so node drains and cluster upgrades hang`,
      remedy: 'use maxUnavailable: 1, or keep more pods than the budget needs',
    };
  }
};

function coveredBy(budget: Resource, { pods }: Inventory): Resource[] {
  const selector = parseSelector(valueAt(budget.object, 'spec', 'selector'));
  // An empty selector came to mean every pod only in policy/v1.
  if (!selector || (selector.length === 0 && budget.object.apiVersion !== 'policy/v1')) return [];
  return [...pods.matching(selector, budget)];
}

/** A workload that may scale to 0 still has to be drained while it runs one pod. */
function fewestPods({ autoscaled }: Inventory, workload: Resource): number {
  const [autoscaler] = autoscaled.all(workload);
  return autoscaler ? Math.max(1, boundsOf(autoscaler).floor) : fixedCountOf(workload);
}
