import type { k8s } from 'cdk8s-plus-28';
import * as z from 'zod';
import { dnsLabel, objectName, positiveQuantity, wholeNumber, word } from '../../props/fields.js';
import { exactlyOneOf } from '../../props/validate.js';
import { labelSelector } from '../pod/scheduling.js';

const averageValue = positiveQuantity.optional();

export const resourceTarget = z
  .strictObject({
    /** A percentage of the pods' requests. */
    averageUtilization: wholeNumber(1).optional(),
    averageValue,
  })
  .superRefine(exactlyOneOf('averageUtilization', 'averageValue'));

const valueTarget = z
  .strictObject({ value: positiveQuantity.optional(), averageValue })
  .superRefine(exactlyOneOf('value', 'averageValue'));

const identifier = { name: word, selector: labelSelector.optional() };
const resource = { name: z.enum(['cpu', 'memory']), target: resourceTarget };

export const metric = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('Resource'), ...resource }),
  z.strictObject({ type: z.literal('ContainerResource'), ...resource, container: dnsLabel }),
  z.strictObject({
    type: z.literal('Pods'),
    ...identifier,
    target: z.strictObject({ averageValue: positiveQuantity }),
  }),
  z.strictObject({ type: z.literal('External'), ...identifier, target: valueTarget }),
  z.strictObject({
    type: z.literal('Object'),
    ...identifier,
    describedObject: z.strictObject({ apiVersion: word, kind: word, name: objectName }),
    target: valueTarget,
  }),
]);

export type Metric = z.output<typeof metric>;

export function toMetricSpec(parsed: Metric): k8s.MetricSpecV2 {
  const { type, name } = parsed;
  const target = toTarget(parsed.target);
  if (type === 'Resource') return { type, resource: { name, target } };
  if (type === 'ContainerResource') return { type, containerResource: { name, container: parsed.container, target } };
  const source = { metric: { name, selector: parsed.selector }, target };
  if (type === 'Object') return { type, object: { ...source, describedObject: parsed.describedObject } };
  return type === 'Pods' ? { type, pods: source } : { type, external: source };
}

function toTarget(target: Omit<k8s.MetricTargetV2, 'type'>): k8s.MetricTargetV2 {
  if (target.averageUtilization !== undefined) return { type: 'Utilization', ...target };
  return { type: target.value === undefined ? 'AverageValue' : 'Value', ...target };
}
