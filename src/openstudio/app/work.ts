/** The app's Resque queues. */
export const QUEUES = {
  simulations: 'simulations',
  /** Datapoints that are to run again, and go first. */
  requeued: 'requeued',
  /** One job for each study, which lasts as long as the study runs. */
  analyses: 'analyses',
  /** The jobs that initialize and finalize a study. */
  wrappers: 'analysis_wrappers',
  /** Deletions. */
  background: 'background',
} as const;

/** The queues that each workload takes jobs from, in order. */
export const QUEUES_OF = {
  web: [QUEUES.wrappers],
  webBackground: [QUEUES.background, QUEUES.analyses],
  worker: [QUEUES.requeued, QUEUES.simulations],
} as const;

/** The classes of the app's Resque jobs. */
export const JOBS = {
  initialize: 'ResqueJobs::InitializeAnalysis',
  run: 'ResqueJobs::RunAnalysis',
  finalize: 'ResqueJobs::FinalizeAnalysis',
  simulate: 'ResqueJobs::RunSimulateDataPoint',
} as const;

/** The routes that our additions give web. */
export const ADDITION_ROUTES = {
  /** The cures that do not fit this version of the app. */
  cures: '/additions/cures.json',
  /** The job that each unfinished study waits for. */
  steps: '/additions/steps.json',
  /** A GET gives the plan for resuming a study, and a POST carries it out. */
  resume: '/additions/resume.json',
  /** How far a study has come. */
  progress: '/additions/progress.json',
} as const;

/** The app's default for a study's `run_workflow_timeout`. */
export const SIMULATION_TIMEOUT_SECONDS = 8 * 3600;

/** The key that the additions set while a datapoint uses no CPU, by the ids of its study and of itself. */
export const IDLE_KEY = 'idle:%s:%s';

/** The `status` of a datapoint, and of a study's job. */
export const STATES = {
  notQueued: 'na',
  queued: 'queued',
  started: 'started',
  completed: 'completed',
  /** The state of its last job in which the app calls a study completed. */
  finalized: 'post-processing finished',
} as const;

// "Work is running" has three meanings. From the widest to the narrowest:

/** Work that a restart or a restore could lose: any datapoint or study in one of these states. */
export const UNFINISHED_STATES = [STATES.queued, STATES.started] as const;
export const UNFINISHED_QUERY = { status: { $in: UNFINISHED_STATES } };

/**
 * Datapoints that need a worker. An external batch run marks its datapoints as queued but gives them no job, so no
 * worker ever takes them. Each branch goes by the index on `status`.
 */
export const NEEDS_WORKER_QUERY = {
  $or: [{ status: STATES.started }, { status: STATES.queued, job_id: { $ne: null } }],
};

/** Datapoints that a worker is simulating. The list goes by an index, and is no longer than the fleet is large. */
export const SIMULATING_ROUTE = { path: '/data_points/status.json', query: { status: '1', jobs: STATES.started } };

/** The same facts as text. A pod's script gets those that it needs as variables, and a hook in place of `@NAME@`. */
export const WORK_VARIABLES = {
  WORKER_QUEUES: QUEUES_OF.worker.join(','),
  SIMULATIONS_QUEUE: QUEUES.simulations,
  ANALYSES_QUEUE: QUEUES.analyses,
  WRAPPERS_QUEUE: QUEUES.wrappers,
  SIMULATE_JOB: JOBS.simulate,
  RUN_JOB: JOBS.run,
  /** Pods that load the additions have this annotation, whose value changes with their text. */
  ADDITIONS_ANNOTATION: 'openstudio-server/additions-digest',
  STEPS_ROUTE: ADDITION_ROUTES.steps,
  /** The key that later versions of the app set while a study queues its datapoints. */
  QUEUING_FLAG: 'analysis:%s:queuing',
  /** The additions make this file once they keep a study's steps in order. */
  STEPS_IN_ORDER_FILE: '/tmp/steps-in-order',
  UNFINISHED_STATES: UNFINISHED_STATES.join(','),
  UNFINISHED_QUERY: JSON.stringify(UNFINISHED_QUERY),
  STARTED_STATE: STATES.started,
  FINALIZED_STATE: STATES.finalized,
  SIMULATING_ROUTE: `${SIMULATING_ROUTE.path}?${new URLSearchParams(SIMULATING_ROUTE.query)}`,
};

/** For a container's `env`. Only those named, so that a new one restarts no other pod. */
export function workVariables(...names: (keyof typeof WORK_VARIABLES)[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, WORK_VARIABLES[name]]));
}
