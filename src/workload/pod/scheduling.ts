import * as z from 'zod';
import { dnsLabel, labelKey, labels, labelValue, wholeNumber } from '../../props/fields.js';
import { refuse } from '../../props/validate.js';
import { kubernetesObject } from './kubernetes-schema.js';

export type { Affinity, Toleration, TopologySpreadConstraint } from '../../../imports/pod.js';

function requirement<const Operator extends string>(...comparing: [Operator, ...Operator[]]) {
  return z.discriminatedUnion('operator', [
    z.strictObject({ key: labelKey, operator: z.enum(comparing), values: z.array(labelValue).min(1) }),
    z.strictObject({ key: labelKey, operator: z.enum(['Exists', 'DoesNotExist']) }),
  ]);
}

export const labelSelector = kubernetesObject('LabelSelector', {
  matchLabels: labels,
  matchExpressions: z.array(requirement('In', 'NotIn')),
});

const weight = wholeNumber(1, 100);
const labelKeys = z.array(labelKey);
const nodeRequirements = z.array(requirement('In', 'NotIn', 'Gt', 'Lt'));
const nodeSelectorTerm = kubernetesObject('NodeSelectorTerm', {
  matchExpressions: nodeRequirements,
  matchFields: nodeRequirements,
});

const podAffinityTerm = {
  topologyKey: labelKey,
  labelSelector,
  namespaces: z.array(dnsLabel),
  namespaceSelector: labelSelector,
  matchLabelKeys: labelKeys,
  mismatchLabelKeys: labelKeys,
};

const podAffinity = {
  requiredDuringSchedulingIgnoredDuringExecution: podAffinityTerm,
  preferredDuringSchedulingIgnoredDuringExecution: { weight, podAffinityTerm },
};

export const affinity = kubernetesObject('Affinity', {
  nodeAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: z.array(nodeSelectorTerm).min(1) },
    preferredDuringSchedulingIgnoredDuringExecution: { weight, preference: nodeSelectorTerm },
  },
  podAffinity,
  podAntiAffinity: podAffinity,
});

const toleration = kubernetesObject('Toleration', { key: labelKey, value: labelValue }).superRefine(
  ({ key, operator, value, effect, tolerationSeconds }, context) => {
    if (key === undefined && operator !== 'Exists') refuse(context, ['key'], "expected a key, or operator 'Exists'");
    if (value && operator === 'Exists') refuse(context, ['value'], "expected no value with operator 'Exists'");
    if (tolerationSeconds !== undefined && effect !== 'NoExecute') {
      refuse(context, ['effect'], "expected 'NoExecute', the only effect that tolerationSeconds applies to");
    }
  },
);

export const tolerations = z.array(toleration);

export const topologySpreadConstraint = kubernetesObject('TopologySpreadConstraint', {
  maxSkew: wholeNumber(1),
  minDomains: wholeNumber(1),
  topologyKey: labelKey,
  labelSelector,
  matchLabelKeys: labelKeys,
});
