import * as z from 'zod';
import type { NotAllowed } from '../../props/exclusive.js';
import { type Input, refuse } from '../../props/validate.js';
import {
  type Autoscaling,
  type AutoscalingBounds,
  autoscalingFields,
  checkAutoscaling,
  kedaTiming,
  type NoHpaMetrics,
} from '../../workload/scaling/autoscaling.js';
import {
  type AutoscaledCount,
  type FixedCount,
  isAutoscaled,
  type OptionalCount,
} from '../../workload/scaling/replica-owner.js';
import { DATABASE_NAME } from '../contract.js';
import { credential, type Installation } from '../installation.js';

type OneSignal = NotAllowed<'outstandingWork writes its own KEDA trigger: give it, keda or HPA metrics, not two'>;

interface OutstandingWorkAutoscaling extends AutoscalingBounds, NoHpaMetrics {
  /** One worker per datapoint that is queued or started. Needs KEDA. */
  readonly outstandingWork: true | Input<typeof kedaTiming>;
  readonly keda?: OneSignal;
}

export type WorkerAutoscaling = OutstandingWorkAutoscaling | (Autoscaling & { readonly outstandingWork?: OneSignal });

export type WorkerCount = OptionalCount<WorkerAutoscaling>;

export const workerAutoscaling = autoscalingFields
  .extend({ outstandingWork: z.union([z.literal(true), kedaTiming]).optional() })
  .superRefine((parsed, context) => {
    checkAutoscaling(parsed, context, parsed.outstandingWork !== undefined);
    if (parsed.outstandingWork && parsed.keda) refuse(context, ['keda'], 'but outstandingWork is given too; keep one');
  });

export const DEFAULT_WORKER_BOUNDS = { minReplicas: 2, maxReplicas: 20 };

const DEFAULT_BEHAVIOR = {
  scaleUp: {
    stabilizationWindowSeconds: 0,
    selectPolicy: 'Max',
    policies: [
      { type: 'Percent', value: 100, periodSeconds: 30 },
      { type: 'Pods', value: 20, periodSeconds: 30 },
    ],
  },
  // Small batches: thousands of pods ending at once strain their nodes and the API server.
  scaleDown: {
    stabilizationWindowSeconds: 300,
    selectPolicy: 'Min',
    policies: [
      { type: 'Percent', value: 25, periodSeconds: 60 },
      { type: 'Pods', value: 100, periodSeconds: 60 },
    ],
  },
} as const;

type ScalingRules = NonNullable<AutoscalingBounds['behavior']>['scaleUp'];

/** The most workers there can be. */
export function workerCeiling(count: WorkerCount): number {
  return typeof count.replicas === 'number' ? count.replicas : autoscalingOf(count).maxReplicas;
}

/** The types of the KEDA triggers that the workers scale on. */
export function triggerTypes(count: WorkerCount): string[] {
  const given = autoscalingOf(count);
  if (scalesOnWork(given)) return ['mongodb'];
  return given.keda && 'triggers' in given.keda ? given.keda.triggers.map(({ type }) => type) : [];
}

function autoscalingOf(count: WorkerCount): WorkerAutoscaling {
  return isAutoscaled<WorkerAutoscaling>(count) ? count.autoscaling : DEFAULT_WORKER_BOUNDS;
}

export function workerCount(
  installation: Installation,
  name: string,
  count: WorkerCount,
): FixedCount | AutoscaledCount<Autoscaling> {
  if (typeof count.replicas === 'number') return { replicas: count.replicas };
  const given = autoscalingOf(count);
  const bounds = {
    minReplicas: given.minReplicas,
    maxReplicas: given.maxReplicas,
    name: given.name ?? `${name}-hpa`,
    behavior: {
      scaleUp: withDefaultRules(given.behavior?.scaleUp, DEFAULT_BEHAVIOR.scaleUp),
      scaleDown: withDefaultRules(given.behavior?.scaleDown, DEFAULT_BEHAVIOR.scaleDown),
    },
  };
  return { autoscaling: { ...signalOf(installation, given), ...bounds } };
}

function signalOf(installation: Installation, given: WorkerAutoscaling) {
  if (scalesOnWork(given)) {
    const timing = given.outstandingWork === true ? {} : given.outstandingWork;
    return { keda: { ...timing, triggers: [outstandingWorkTrigger(installation)] } };
  }
  const { outstandingWork: _, ...signal } = given;
  return signal.keda || signal.cpu || signal.memory || signal.metrics ? signal : { cpu: { averageUtilization: 50 } };
}

function scalesOnWork(given: WorkerAutoscaling): given is OutstandingWorkAutoscaling {
  return given.outstandingWork !== undefined;
}

/** Our choice among policies is not carried over to the user's own policies. */
function withDefaultRules(given: ScalingRules, defaults: Required<NonNullable<ScalingRules>>): ScalingRules {
  return {
    stabilizationWindowSeconds: given?.stabilizationWindowSeconds ?? defaults.stabilizationWindowSeconds,
    selectPolicy: given?.selectPolicy ?? (given?.policies ? 'Max' : defaults.selectPolicy),
    policies: given?.policies ?? defaults.policies,
  };
}

/** Counted in MongoDB, because a running job is no longer in its Redis list. */
function outstandingWorkTrigger(installation: Installation) {
  return {
    type: 'mongodb',
    name: 'outstanding-work',
    metricType: 'AverageValue' as const,
    metadata: {
      dbName: DATABASE_NAME,
      collection: 'data_points',
      query: JSON.stringify({ status: { $in: ['queued', 'started'] } }),
      queryValue: '1',
      activationQueryValue: '0',
    },
    secrets: { connectionString: credential(installation, 'mongoUrl').secretKeyRef },
  };
}
