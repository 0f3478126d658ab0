import * as z from 'zod';
import type { NotAllowed } from '../../../props/exclusive.js';
import { refuse } from '../../../props/validate.js';
import {
  type Autoscaling,
  type AutoscalingBounds,
  autoscalingFields,
  checkAutoscaling,
  type KedaTiming,
  kedaTiming,
  type NoHpaMetrics,
} from '../../../workload/scaling/autoscaling.js';
import {
  type AutoscaledCount,
  type FixedCount,
  isAutoscaled,
  type OptionalCount,
} from '../../../workload/scaling/replica-owner.js';
import { DATABASE_NAME } from '../../app/contract.js';
import { NEEDS_WORKER_QUERY } from '../../app/work.js';
import { credential, type Installation } from '../../model/installation.js';
import { guardedAtZero } from './zero-floor.js';

type OneSignal = NotAllowed<'outstandingWork writes its own KEDA trigger: give it, keda or HPA metrics, not two'>;

/** Scaling on the datapoints that wait or run. */
export interface OutstandingWorkAutoscaling extends AutoscalingBounds, NoHpaMetrics {
  /**
   * One worker for each datapoint that is waiting or running. Needs KEDA.
   * @default off; the workers scale on CPU
   */
  readonly outstandingWork: true | KedaTiming;
  readonly keda?: OneSignal;
}

/** What the workers scale on: outstanding work, or anything that a Deployment can. */
export type WorkerAutoscaling = OutstandingWorkAutoscaling | (Autoscaling & { readonly outstandingWork?: OneSignal });

/** The one owner of the workers' count. */
export type WorkerCount = OptionalCount<WorkerAutoscaling>;

export const workerAutoscaling = autoscalingFields
  .extend({ outstandingWork: z.union([z.literal(true), kedaTiming]).optional() })
  .superRefine((parsed, context) => {
    checkAutoscaling(parsed, context, parsed.outstandingWork !== undefined);
    if (parsed.outstandingWork && parsed.keda) refuse(context, ['keda'], 'but outstandingWork is given too; keep one');
  });

export const DEFAULT_WORKER_BOUNDS = { minReplicas: 2, maxReplicas: 20 };
const LOCAL_WORKER_BOUNDS = { minReplicas: 1, maxReplicas: 2 };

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

export function workerCount(
  installation: Installation,
  name: string,
  count: WorkerCount,
): FixedCount | AutoscaledCount<Autoscaling> {
  if (typeof count.replicas === 'number') return { replicas: count.replicas };
  const byDefault = installation.isSmall ? LOCAL_WORKER_BOUNDS : DEFAULT_WORKER_BOUNDS;
  const given: WorkerAutoscaling = isAutoscaled<WorkerAutoscaling>(count) ? count.autoscaling : byDefault;
  const bounds = {
    minReplicas: given.minReplicas,
    maxReplicas: given.maxReplicas,
    name: given.name ?? `${name}-hpa`,
    behavior: {
      scaleUp: withDefaultRules(given.behavior?.scaleUp, DEFAULT_BEHAVIOR.scaleUp),
      scaleDown: withDefaultRules(given.behavior?.scaleDown, DEFAULT_BEHAVIOR.scaleDown),
    },
  };
  return { autoscaling: guardedAtZero({ ...signalOf(installation, given), ...bounds }) };
}

function signalOf(installation: Installation, given: WorkerAutoscaling) {
  if (scalesOnWork(given)) {
    const timing = given.outstandingWork === true ? {} : given.outstandingWork;
    return { keda: { ...timing, triggers: [outstandingWorkTrigger(installation)] } };
  }
  const { outstandingWork: _, ...signal } = given;
  return signal.keda || signal.cpu || signal.memory || signal.metrics ? signal : { cpu: { averageUtilization: 50 } };
}

export function scalesOnWork(given: WorkerCount['autoscaling']): given is OutstandingWorkAutoscaling {
  return typeof given === 'object' && given.outstandingWork !== undefined;
}

/** Fills in the defaults. With the user's own policies, `selectPolicy` is Kubernetes' default, not ours. */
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
      query: JSON.stringify(NEEDS_WORKER_QUERY),
      queryValue: '1',
      activationQueryValue: '0',
    },
    secrets: { connectionString: credential(installation, 'mongoUrl').secretKeyRef },
  };
}
