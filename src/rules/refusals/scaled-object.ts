import type { Resource } from '../../kubernetes/resource.js';
import { behavior } from './hpa.js';
import { check, flag, listOf, mapping, oneOf, type Refusal, text, textByKey, whole } from './shape.js';

// As in the definition of KEDA 2.20. Its `behavior` is refused only later, in the HPA that KEDA makes.

const UNCACHED_TRIGGERS = ['cpu', 'memory', 'cron'];

const trigger = mapping(
  {
    type: text,
    name: text,
    metadata: textByKey,
    metricType: oneOf('AverageValue', 'Value', 'Utilization', ''),
    useCachedMetrics: flag,
    authenticationRef: mapping(
      { name: text, kind: oneOf('TriggerAuthentication', 'ClusterTriggerAuthentication') },
      { required: ['name'] },
    ),
  },
  {
    required: ['type', 'metadata'],
    together: ({ type, useCachedMetrics }) =>
      useCachedMetrics === true && UNCACHED_TRIGGERS.includes(String(type))
        ? { fault: `has useCachedMetrics, which a ${type} trigger cannot`, remedy: 'remove useCachedMetrics' }
        : undefined,
  },
);

const fallback = mapping(
  {
    failureThreshold: whole(0),
    replicas: whole(0),
    behavior: oneOf(
      'static',
      'currentReplicas',
      'currentReplicasIfHigher',
      'currentReplicasIfLower',
      'scalingModifiers',
    ),
  },
  { required: ['failureThreshold', 'replicas'] },
);

const advanced = mapping({
  horizontalPodAutoscalerConfig: mapping({ name: text, behavior }),
  restoreToOriginalReplicaCount: flag,
  scalingModifiers: mapping({
    formula: text,
    target: text,
    activationTarget: text,
    metricType: oneOf('AverageValue', 'Value'),
  }),
});

const SPEC = mapping(
  {
    scaleTargetRef: mapping({ apiVersion: text, kind: text, name: text, envSourceContainerName: text }),
    minReplicaCount: whole(0),
    maxReplicaCount: whole(1),
    idleReplicaCount: whole(0),
    pollingInterval: whole(1),
    cooldownPeriod: whole(0),
    initialCooldownPeriod: whole(0),
    triggers: listOf(trigger, 'add a trigger'),
    fallback,
    advanced,
  },
  {
    required: ['triggers'],
    misplaced: {
      minReplicas: 'write minReplicaCount',
      maxReplicas: 'write maxReplicaCount',
      behavior: 'move it under advanced.horizontalPodAutoscalerConfig',
    },
  },
);

export function scaledObjectRefusals({ object }: Resource): Refusal[] {
  return check(SPEC, object.spec ?? {}, ['spec']);
}
