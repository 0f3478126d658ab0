import { HPA, SCALED_OBJECT, targetFieldOf, targetOf, VPA } from '../kubernetes/autoscaler.js';
import { describe, type Resource } from '../kubernetes/resource.js';
import { SCALABLE, statesCount, UNSCALABLE } from '../kubernetes/workload.js';
import { nearest } from '../props/nearest.js';
import type { Inventory } from './engine/inventory.js';
import type { Rule } from './engine/rule.js';

// Enough for a likely target to be among them, and few enough for the search to stay cheap.
const MOST_CANDIDATES = 50;

export const autoscalerTargetMissing: Rule = function* (inventory) {
  for (const on of inventory.ofType(HPA, SCALED_OBJECT, VPA)) {
    const target = targetOf(on);
    const field = targetFieldOf(on);
    const type = `${target.group}/${target.kind}`;
    const isFound = inventory.resolve(target, on).length > 0;
    const hasNoCount = UNSCALABLE.includes(type) || (isFound && target.group === '' && !SCALABLE.includes(type));
    if (on.type !== VPA && hasNoCount) {
      const remedy = 'target a Deployment or a StatefulSet, or remove the autoscaler';
      yield { on, field, message: `a ${target.kind} has no replica count, so nothing is scaled`, remedy };
      continue;
    }
    if (isFound) continue;

    const meant = likelyTarget(inventory, on);
    const named = `${describe(target)} in API group '${target.group}'`;
    yield meant
      ? {
          on,
          field,
          message: `its target, ${named}, does not exist${inNamespace(on)}, so nothing is scaled`,
          remedy: `point it at ${meant.object.apiVersion} ${describe(meant)}${inNamespace(meant)}, in the same namespace`,
        }
      : {
          on,
          field,
          severity: target.name && target.kind ? 'warning' : 'error',
          message: `its target, ${named}, is not in the input; unless it is defined elsewhere, nothing is scaled`,
          remedy: "correct the target's apiVersion, kind and name, or check its manifest together with this one",
        };
  }
};

function inNamespace({ namespace }: Resource): string {
  return namespace === undefined ? '' : ` in namespace ${namespace}`;
}

/** A workload in the input that shows the reference to be a mistake, and not merely to be defined elsewhere. */
function likelyTarget(inventory: Inventory, autoscaler: Resource): Resource | undefined {
  const { group, kind, name } = targetOf(autoscaler);
  const isFree = (workload: Resource) => autoscaler.type === VPA || !inventory.autoscaled.has(workload);
  const namesakes = inventory.namesakes(name, autoscaler).slice(0, MOST_CANDIDATES);
  const namesake = namesakes.find((other) => (SCALABLE.includes(other.type) || other.kind === kind) && isFree(other));
  if (namesake) return namesake;

  const others = inventory.neighbours(`${group}/${kind}`, autoscaler).slice(0, MOST_CANDIDATES).filter(isFree);
  const similar = nearest(
    name,
    others.map((other) => other.name),
  );
  const words = [name, autoscaler.name].flatMap((it) => it.split('-'));
  const isRelated = (other: Resource) =>
    other.name.includes(name) || name.includes(other.name) || other.name.split('-').some((it) => words.includes(it));
  return others.find((other) => other.name === similar) ?? others.find((it) => !statesCount(it) && isRelated(it));
}
