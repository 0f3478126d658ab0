import { wholeNumber } from '../../props/fields.js';
import type { Strategy } from '../../workload/rollout.js';
import { SIMULATION_TIMEOUT_SECONDS } from '../app/work.js';
import type { AsDeployment } from '../model/parts.js';

/** The app's 8-hour timeout on a simulation, and time to upload its results. */
export const SIMULATION_GRACE_SECONDS = SIMULATION_TIMEOUT_SECONDS + 600;
/** A study lasts for many simulations, and the app sets it no limit. */
export const STUDY_GRACE_SECONDS = 7 * 24 * 3600;
const ROLLOUT_ALLOWANCE_SECONDS = 600;
const THIRTY_DAYS = 30 * 24 * 3600;

export const gracePeriod = wholeNumber(0, THIRTY_DAYS).optional();

/** Keeps Cluster Autoscaler and Karpenter from moving a pod in order to free its node. Node expiry overrides it. */
export const STAYS_ON_ITS_NODE = {
  'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false',
  'karpenter.sh/do-not-disrupt': 'true',
};

/** The settings of a pod whose work must not be cut short. */
export function drainingPod(terminationGracePeriodSeconds: number) {
  return { terminationGracePeriodSeconds, podAnnotations: STAYS_ON_ITS_NODE };
}

/** New pods may wait this long for draining ones to leave, which is not a failed rollout. */
export function deadlineAfter(graceSeconds: number): number {
  return graceSeconds + ROLLOUT_ALLOWANCE_SECONDS;
}

/** Rollout settings under which the new pod is ready before the old one stops. */
export interface HandoverSettings {
  /**
   * How a new pod replaces the old one. `Recreate` needs no room for a second pod, but leaves a gap.
   * @default the new pod is ready before the old one is told to leave: `maxSurge: 1`, `maxUnavailable: 0`
   */
  readonly strategy?: Strategy;
}

export function handover(
  settings: HandoverSettings,
  graceSeconds: number,
): Pick<AsDeployment, 'strategy' | 'progressDeadlineSeconds'> {
  const strategy: Strategy = settings.strategy ?? { type: 'RollingUpdate' };
  if (strategy.type === 'Recreate') return { strategy, progressDeadlineSeconds: deadlineAfter(graceSeconds) };
  const { maxSurge = 1, maxUnavailable = Number.parseInt(`${maxSurge}`, 10) === 0 ? 1 : 0 } = strategy;
  return { strategy: { type: strategy.type, maxSurge, maxUnavailable } };
}
