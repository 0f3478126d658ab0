import { parseQuantity } from '../../kubernetes/quantity.js';
import type { Resource } from '../../kubernetes/resource.js';
import type { Mapping } from '../../manifests/object.js';
import { labelSelector } from './label-selector.js';
import {
  anything,
  check,
  listOf,
  mapping,
  oneOf,
  positiveQuantity,
  type Refusal,
  type Shape,
  satisfying,
  text,
  whole,
} from './shape.js';

const policy = mapping(
  { type: oneOf('Pods', 'Percent'), value: whole(1), periodSeconds: whole(1, 1800) },
  { required: ['type', 'value', 'periodSeconds'] },
);

const direction = mapping({
  stabilizationWindowSeconds: whole(0, 3600),
  selectPolicy: oneOf('Max', 'Min', 'Disabled'),
  policies: listOf(policy, 'remove the key, or give a policy'),
  tolerance: satisfying((value) => parseQuantity(value) !== undefined, 'a fraction of 0 or more, such as 0.05'),
});

export const behavior = mapping({ scaleUp: direction, scaleDown: direction });

const statedIn = (fields: Mapping, keys: readonly string[]) => keys.filter((key) => fields[key] != null);

/** The server goes by the values that are set, whatever `type` says. */
function targetWith(values: readonly string[], most = 1): Shape {
  return mapping(
    {
      type: oneOf('Utilization', 'AverageValue', 'Value'),
      averageUtilization: whole(1),
      averageValue: positiveQuantity,
      value: positiveQuantity,
    },
    {
      required: ['type'],
      together: (fields) => {
        const { length } = statedIn(fields, values);
        if (length === 0) return { fault: `has no ${values.join(' or ')}`, remedy: `give ${values.join(' or ')}` };
        return length > most
          ? { fault: `has both ${values.join(' and ')}`, remedy: 'keep the one that its type names' }
          : undefined;
      },
    },
  );
}

const OF_V2BETA1 = Object.fromEntries(
  Object.entries({
    targetAverageUtilization: 'target: {type: Utilization, averageUtilization: ...}',
    targetAverageValue: 'target: {type: AverageValue, averageValue: ...}',
    averageValue: 'target: {type: AverageValue, averageValue: ...}',
    targetValue: 'target: {type: Value, value: ...}',
    metricName: 'metric: {name: ...}',
    metricSelector: 'metric: {selector: ...}',
    selector: 'metric: {selector: ...}',
  }).map(([key, spelling]) => [key, `that is autoscaling/v2beta1's spelling; write ${spelling}`]),
);

const source = (shapes: Readonly<Record<string, Shape>>) =>
  mapping(shapes, { required: Object.keys(shapes), misplaced: OF_V2BETA1 });
const reference = (...required: string[]) => mapping({ apiVersion: text, kind: text, name: text }, { required });
const identifier = mapping({ name: text, selector: labelSelector }, { required: ['name'] });
const usage = targetWith(['averageUtilization', 'averageValue']);

const SOURCES = {
  resource: source({ name: text, target: usage }),
  containerResource: source({ name: text, container: text, target: usage }),
  pods: source({ metric: identifier, target: targetWith(['averageValue']) }),
  object: source({
    metric: identifier,
    describedObject: reference('kind', 'name'),
    target: targetWith(['value', 'averageValue'], 2),
  }),
  external: source({ metric: identifier, target: targetWith(['value', 'averageValue']) }),
};

const metric = mapping(
  { type: oneOf('Resource', 'ContainerResource', 'Pods', 'Object', 'External'), ...SOURCES },
  {
    required: ['type'],
    together: (fields) => {
      const key = String(fields.type).replace(/^./, (first) => first.toLowerCase());
      if (statedIn(fields, Object.keys(SOURCES)).join() === key) return undefined;
      return {
        fault: `is of type ${fields.type}, which takes ${key} and no other source`,
        remedy: `give only ${key}, or correct the type`,
      };
    },
  },
);

// A target without a kind or a name is autoscaler-target-missing's to report.
const COMMON = { scaleTargetRef: reference(), minReplicas: whole(0), maxReplicas: whole(1) };
const required = ['maxReplicas'];
const NEEDS_V2 = 'set apiVersion: autoscaling/v2';

const V2 = mapping(
  { ...COMMON, metrics: listOf(metric), behavior },
  { required, misplaced: { targetCPUUtilizationPercentage: "that is autoscaling/v1's; give a cpu entry in metrics" } },
);

const SPECS = new Map([
  [
    'autoscaling/v1',
    mapping(
      { ...COMMON, targetCPUUtilizationPercentage: whole(1) },
      { required, misplaced: { metrics: NEEDS_V2, behavior: NEEDS_V2 } },
    ),
  ],
  ['autoscaling/v2beta1', mapping({ ...COMMON, metrics: anything }, { required, misplaced: { behavior: NEEDS_V2 } })],
]);

export function hpaRefusals({ object }: Resource): Refusal[] {
  return check(SPECS.get(object.apiVersion) ?? V2, object.spec ?? {}, ['spec']);
}
