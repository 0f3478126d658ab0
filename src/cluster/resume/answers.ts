import { z } from 'zod';

// What web answers. resume_route.rb and resume_plan.rb, among the additions, write it.

const count = z.number();

const study = z.object({
  id: z.string(),
  name: z.string(),
  state: z.enum(['not-started', 'at-work', 'post-processing', 'completed', 'stopped', 'failed']),
  /** Why it failed, if it did. */
  message: z.string(),
  counts: z.object({ done: count, failed: count, canceled: count, running: count, waiting: count, notQueued: count }),
});

export const progressAnswer = z.object({ study });

export const planAnswer = z.object({
  study,
  /** `run` adds a batch run. A study at work gets none: `mend` queues again what it has lost. */
  action: z.enum(['run', 'finalize', 'mend', 'follow', 'none']),
  algorithm: z.object({ type: z.string(), isCutShort: z.boolean() }).nullable(),
  /** What no queue and no process has. These datapoints count as running or waiting too. */
  lost: z.object({ datapoints: count, steps: count }),
});

/** False if the study is at work, and no longer needs it. */
export const actAnswer = z.object({ hasActed: z.boolean() });

export const refusalAnswer = z.object({
  refusal: z.enum([
    'unknown',
    'ambiguous',
    'cure-off',
    'restoring',
    'stopping',
    'half-sample',
    'external',
    'empty',
    'busy',
    'changed',
  ]),
  details: z.array(z.string()).default([]),
});

export type StudyProgress = z.output<typeof study>;
export type ResumePlan = z.output<typeof planAnswer>;
export type RefusalAnswer = z.output<typeof refusalAnswer>;
