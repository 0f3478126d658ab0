import * as z from 'zod';
import { dnsLabel, labelKey, labels, labelValue, wholeNumber } from '../../props/fields.js';
import type { Input } from '../../props/validate.js';
import { refuse } from '../../props/validate.js';

function requirement<const Operator extends string>(...comparing: [Operator, ...Operator[]]) {
  return z.discriminatedUnion('operator', [
    z.strictObject({ key: labelKey, operator: z.enum(comparing), values: z.array(labelValue).min(1) }),
    z.strictObject({ key: labelKey, operator: z.enum(['Exists', 'DoesNotExist']) }),
  ]);
}

export const labelSelector = z.strictObject({
  matchLabels: labels.optional(),
  matchExpressions: z.array(requirement('In', 'NotIn')).optional(),
});

const weight = wholeNumber(1, 100);
const nodeRequirements = z.array(requirement('In', 'NotIn', 'Gt', 'Lt')).optional();
const nodeSelectorTerm = z.strictObject({ matchExpressions: nodeRequirements, matchFields: nodeRequirements });

const nodeAffinity = z.strictObject({
  requiredDuringSchedulingIgnoredDuringExecution: z
    .strictObject({ nodeSelectorTerms: z.array(nodeSelectorTerm).min(1) })
    .optional(),
  preferredDuringSchedulingIgnoredDuringExecution: z
    .array(z.strictObject({ weight, preference: nodeSelectorTerm }))
    .optional(),
});

const podAffinityTerm = z.strictObject({
  topologyKey: labelKey,
  labelSelector: labelSelector.optional(),
  namespaces: z.array(dnsLabel).optional(),
  namespaceSelector: labelSelector.optional(),
});

const podAffinity = z.strictObject({
  requiredDuringSchedulingIgnoredDuringExecution: z.array(podAffinityTerm).optional(),
  preferredDuringSchedulingIgnoredDuringExecution: z.array(z.strictObject({ weight, podAffinityTerm })).optional(),
});

export const affinity = z.strictObject({
  nodeAffinity: nodeAffinity.optional(),
  podAffinity: podAffinity.optional(),
  podAntiAffinity: podAffinity.optional(),
});

const toleration = z
  .strictObject({
    key: labelKey.optional(),
    operator: z.enum(['Equal', 'Exists']).optional(),
    value: labelValue.optional(),
    effect: z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']).optional(),
    tolerationSeconds: wholeNumber(0).optional(),
  })
  .superRefine(({ key, operator, value, effect, tolerationSeconds }, context) => {
    if (key === undefined && operator !== 'Exists') refuse(context, ['key'], "expected a key, or operator 'Exists'");
    if (value && operator === 'Exists') refuse(context, ['value'], "expected no value with operator 'Exists'");
    if (tolerationSeconds !== undefined && effect !== 'NoExecute') {
      refuse(context, ['effect'], "expected 'NoExecute', the only effect that tolerationSeconds applies to");
    }
  });

export const tolerations = z.array(toleration);

export const topologySpreadConstraint = z.strictObject({
  maxSkew: wholeNumber(1),
  topologyKey: labelKey,
  whenUnsatisfiable: z.enum(['DoNotSchedule', 'ScheduleAnyway']),
  labelSelector: labelSelector.optional(),
  matchLabelKeys: z.array(labelKey).optional(),
});

export type Affinity = Input<typeof affinity>;
export type Toleration = Input<typeof toleration>;
export type TopologySpreadConstraint = Input<typeof topologySpreadConstraint>;
