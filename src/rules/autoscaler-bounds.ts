import {
  boundFieldsOf,
  boundsOf,
  HPA,
  hpaNameOf,
  KEDA_HPA_CONFIG,
  resourceMetricsOf,
  SCALED_OBJECT,
} from '../kubernetes/autoscaler.js';
import { parseQuantity } from '../kubernetes/quantity.js';
import type { Resource } from '../kubernetes/resource.js';
import { LARGEST_INT32, listAt, numberAt, stringAt, valueAt } from '../manifests/object.js';
import type { Hazard, Rule } from './engine/rule.js';

const LONGEST_KEDA_HPA_NAME = 63;
const METRIC_SOURCES = ['resource', 'containerResource', 'pods', 'object', 'external'];

type Problem = Omit<Hazard, 'on'>;

export const autoscalerBounds: Rule = function* (inventory) {
  for (const on of inventory.ofType(HPA, SCALED_OBJECT)) {
    const ofKind = on.type === HPA ? hpaProblems(on) : kedaProblems(on);
    for (const problem of [...countProblems(on), ...ofKind]) yield { on, ...problem };
  }
};

/** A missing value passes. */
function* outOfRange(
  value: unknown,
  field: readonly string[],
  least: number,
  most = LARGEST_INT32,
): Generator<Problem> {
  if (value == null || (Number.isInteger(value) && Number(value) >= least && Number(value) <= most)) return;
  const range = most === LARGEST_INT32 ? `of ${least} or more` : `from ${least} to ${most}`;
  const shown = typeof value === 'object' ? 'not a number' : JSON.stringify(value);
  yield {
    field,
    message: `${field.slice(1).join('.')} is ${shown}, so the autoscaler is refused`,
    remedy: `give an unquoted whole number ${range}`,
  };
}

function fieldOutOfRange({ object }: Resource, field: readonly string[], least: number, most?: number) {
  return outOfRange(valueAt(object, ...field), field, least, most);
}

function* countProblems(autoscaler: Resource): Generator<Problem> {
  const [floorField, ceilingField] = boundFieldsOf(autoscaler);
  const refused = [
    ...fieldOutOfRange(autoscaler, ['spec', floorField], 0),
    ...fieldOutOfRange(autoscaler, ['spec', ceilingField], 1),
  ];
  yield* refused;
  const { floor, ceiling } = boundsOf(autoscaler);
  if (refused.length > 0 || floor <= ceiling) return;
  yield {
    field: ['spec', floorField],
    message: `${floorField} (${floor}) is above ${ceilingField} (${ceiling}), so the autoscaler is refused`,
    remedy: `lower ${floorField}, or raise ${ceilingField}`,
  };
}

function* behaviorProblems(autoscaler: Resource, parent: readonly string[]): Generator<Problem> {
  for (const direction of ['scaleUp', 'scaleDown']) {
    const rules = [...parent, 'behavior', direction];
    yield* fieldOutOfRange(autoscaler, [...rules, 'stabilizationWindowSeconds'], 0, 3600);
    const policies = valueAt(autoscaler.object, ...rules, 'policies');
    if (Array.isArray(policies) && policies.length === 0) {
      const message = `${direction}.policies is an empty list, so the autoscaler is refused`;
      yield { field: [...rules, 'policies'], message, remedy: 'remove the key, or give a policy' };
    }
    for (const policy of listAt(policies)) {
      yield* outOfRange(valueAt(policy, 'value') ?? 0, [...rules, 'policies', 'value'], 1);
      yield* outOfRange(valueAt(policy, 'periodSeconds') ?? 0, [...rules, 'policies', 'periodSeconds'], 1, 1800);
    }
  }
}

function* hpaProblems(hpa: Resource): Generator<Problem> {
  const metrics = listAt(hpa.object, 'spec', 'metrics');
  if (valueAt(hpa.object, 'spec', 'maxReplicas') == null) {
    yield { field: ['spec'], message: 'maxReplicas is missing, so the HPA is refused', remedy: 'give maxReplicas' };
  }
  if (boundsOf(hpa).floor === 0) {
    const canWake = metrics.some((metric) => ['Object', 'External'].includes(stringAt(metric, 'type') ?? ''));
    yield {
      field: ['spec', 'minReplicas'],
      severity: canWake ? 'warning' : 'error',
      message: canWake
        ? 'minReplicas is 0, which is refused unless the cluster has the HPAScaleToZero feature on'
        : 'minReplicas is 0, which is refused without an Object or External metric',
      remedy: 'set minReplicas to 1 or more, or use a KEDA ScaledObject with an event trigger',
    };
  }
  yield* fieldOutOfRange(hpa, ['spec', 'targetCPUUtilizationPercentage'], 1);
  for (const metric of metrics) {
    const target = METRIC_SOURCES.map((source) => valueAt(metric, source, 'target')).find(Boolean);
    yield* outOfRange(valueAt(target, 'averageUtilization'), ['spec', 'metrics', 'averageUtilization'], 1);
    for (const key of ['value', 'averageValue'].filter((it) => parseQuantity(valueAt(target, it))?.nanos === 0n)) {
      const message = `a metric's ${key} is 0, so the HPA is refused`;
      yield { field: ['spec', 'metrics'], message, remedy: 'give a target above 0' };
    }
  }
  yield* behaviorProblems(hpa, ['spec']);
}

function* kedaProblems(scaledObject: Resource): Generator<Problem> {
  const { object } = scaledObject;
  const { floor } = boundsOf(scaledObject);
  const triggers = listAt(object, 'spec', 'triggers');
  const idle = numberAt(object, 'spec', 'idleReplicaCount');
  if (triggers.length === 0) {
    yield { field: ['spec', 'triggers'], message: 'it has no trigger, so KEDA refuses it', remedy: 'add a trigger' };
  } else if (floor === 0 && resourceMetricsOf(scaledObject).length === triggers.length) {
    yield {
      field: ['spec', 'minReplicaCount'],
      message: 'its floor is 0, but CPU and memory cannot be measured without pods, so KEDA refuses it',
      remedy: 'set minReplicaCount to 1 or more, or add an event trigger',
    };
  }
  if (idle !== undefined && idle >= floor) {
    yield {
      field: ['spec', 'idleReplicaCount'],
      message: `idleReplicaCount (${idle}) is not below minReplicaCount (${floor}), so KEDA refuses it`,
      remedy: 'remove idleReplicaCount, or set it to 0 under a floor of 1 or more',
    };
  }
  if (hpaNameOf(scaledObject).length > LONGEST_KEDA_HPA_NAME) {
    yield {
      field: ['metadata', 'name'],
      message: `its HPA's name, ${hpaNameOf(scaledObject)}, is over ${LONGEST_KEDA_HPA_NAME} characters, so KEDA refuses it`,
      remedy: 'set a shorter advanced.horizontalPodAutoscalerConfig.name',
    };
  }
  for (const field of [['idleReplicaCount'], ['fallback', 'replicas'], ['fallback', 'failureThreshold']]) {
    yield* fieldOutOfRange(scaledObject, ['spec', ...field], 0);
  }
  yield* behaviorProblems(scaledObject, KEDA_HPA_CONFIG);
}
