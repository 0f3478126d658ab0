import type { Resource } from '../../kubernetes/resource.js';
import { labelSelector } from './label-selector.js';
import { check, mapping, oneOf, type Refusal, satisfying } from './shape.js';

const pods = satisfying(
  (value) =>
    typeof value === 'string' ? /^0*(100|\d?\d)%$/.test(value) : Number.isInteger(value) && Number(value) >= 0,
  'an unquoted whole number of 0 or more, or a percentage up to 100%',
);

const SPEC = mapping(
  {
    minAvailable: pods,
    maxUnavailable: pods,
    selector: labelSelector,
    unhealthyPodEvictionPolicy: oneOf('IfHealthyBudget', 'AlwaysAllow'),
  },
  {
    together: ({ minAvailable, maxUnavailable }) =>
      minAvailable == null || maxUnavailable == null
        ? undefined
        : {
            fault: 'has both minAvailable and maxUnavailable',
            remedy: "keep one; in Helm values, set the chart's default for the other to null",
          },
  },
);

export function budgetRefusals({ object }: Resource): Refusal[] {
  return check(SPEC, object.spec, ['spec']);
}
