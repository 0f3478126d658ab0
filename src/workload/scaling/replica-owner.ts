import type * as z from 'zod';
import type { NotAllowed } from '../../props/exclusive.js';
import { refuse } from '../../props/validate.js';

/** On every Deployment: `autoscaler`, or the fixed count. The replica guard reads it. */
export const OWNER_ANNOTATION = 'single-owner/replicas';
export const OWNED_BY_AUTOSCALER = 'autoscaler';

type OneOwner = NotAllowed<'a replica count has exactly one owner: give replicas or autoscaling, not both'>;

/** A number of pods that only the manifest changes. */
export interface FixedCount {
  /**
   * A fixed number of pods, in place of `autoscaling`. 0 is allowed.
   * @default one pod for web; workers autoscale; an AutoscaledDeployment needs this or `autoscaling`
   */
  readonly replicas: number;
  readonly autoscaling?: OneOwner;
}

/** A number of pods that only an autoscaler changes. */
export interface AutoscaledCount<Settings> {
  /**
   * Lets an autoscaler set the number of pods, in place of `replicas`.
   * @default none, except for workers: 2 to 20 at 50% CPU, or 1 to 2 for the local provider
   */
  readonly autoscaling: Settings;
  readonly replicas?: OneOwner;
}

/** For workloads that have a default: either owner or neither, never both. */
export type OptionalCount<Settings> = Partial<FixedCount> | Partial<AutoscaledCount<Settings>>;

export function checkOneOwner(props: { replicas?: unknown; autoscaling?: unknown }, context: z.RefinementCtx): void {
  if (props.replicas === undefined || props.autoscaling === undefined) return;
  refuse(
    context,
    ['replicas'],
    'but autoscaling is given too; a replica count has exactly one owner, or each upgrade would undo the ' +
      "autoscaler's work, so remove one (autoscaling.minReplicas sets a floor)",
  );
}

export function isAutoscaled<Settings>(count: OptionalCount<Settings>): count is AutoscaledCount<Settings> {
  return count.autoscaling !== undefined;
}
