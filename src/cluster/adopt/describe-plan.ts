import { staleFieldsOf } from '../preflight/fields.js';
import type { Survey } from '../survey/survey.js';
import type { Step } from './step.js';

/** A line for each object, and under it one for each write and for what the next apply removes as a result. */
export function describePlan(steps: readonly Step[], { targets, applier }: Survey): string[] {
  return steps.flatMap(({ on, before, curesFor }) => {
    const target = targets.find(({ wanted }) => wanted === on);
    const stale = target ? staleFieldsOf(target, applier) : [];
    return [
      `${on.kind} ${on.namespace === undefined ? '' : `${on.namespace}/`}${on.name}`,
      ...curesFor(before).map(({ summary }) => `  ${summary}`),
      ...(stale.length > 0 ? [`  the next apply then removes ${stale.join(', ')}`] : []),
    ];
  });
}
