import { wholeNumber } from '../../props/fields.js';
import { scriptText } from '../script-text.js';

/** The 4-hour timeout that clients commonly set on a simulation, and time to upload its results. */
const DEFAULT_GRACE_SECONDS = 4 * 3600 + 600;
const ROLLOUT_ALLOWANCE_SECONDS = 600;
const THIRTY_DAYS = 30 * 24 * 3600;

export const gracePeriod = wholeNumber(0, THIRTY_DAYS).optional();

/*
 * Sends QUIT, once, to each Resque parent, which then finishes its job and takes no other; then waits for them.
 * - A job's process has the same title as its parent and must be spared, hence the test of the parent's title.
 * - A rake process that is still loading has no job, and QUIT ends it before it can take one. Should it survive,
 *   it is told again under its new title. One with children is a wrapper, whose death would end the container.
 * - A start script stuck waiting for a database that is gone would otherwise use up the whole grace period.
 * - Brackets in the patterns keep this script from matching its own command line.
 * The kubelet rewrites `$$` and `$(NAME)` in a container's command, but not in a hook.
 */
export const drainHook = { preStop: { exec: { command: ['/bin/sh', '-c', scriptText('drain.sh')] } } };

/** Pod and rollout settings for a workload whose jobs must not be cut short. */
export function drainSettings(terminationGracePeriodSeconds = DEFAULT_GRACE_SECONDS) {
  return {
    terminationGracePeriodSeconds,
    // New pods may wait this long for the room that draining ones hold, which is not a failed rollout.
    progressDeadlineSeconds: terminationGracePeriodSeconds + ROLLOUT_ALLOWANCE_SECONDS,
    podAnnotations: {
      'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false',
      'karpenter.sh/do-not-disrupt': 'true',
    },
  };
}
