import { k8s } from 'cdk8s-plus-28';
import { digest } from '../model/config-files.js';
import { type Installation, metadataFor } from '../model/installation.js';
import { type Component, isComponent, type Part } from '../model/parts.js';
import { RECOVERY } from '../recovery/identity.js';
import { DATA_PATH, SERVICES } from './contract.js';
import { rubyProgram } from './script-text.js';
import {
  ADDITION_ROUTES,
  IDLE_KEY,
  JOBS,
  NEEDS_WORKER_QUERY,
  QUEUES_OF,
  SIMULATION_TIMEOUT_SECONDS,
  UNFINISHED_STATES,
  WORK_VARIABLES,
} from './work.js';

/** In the order in which they load. */
const FILES = [
  'cures',
  'patience',
  'outage',
  'web_request',
  'patient_http',
  'patient_mongo',
  'hold',
  'study',
  'step',
  'rserve_connections',
  'algorithm_helper',
  'verdict',
  'step_work',
  'step_run',
  'idleness',
  'simulation',
  'job_process',
  'watched_jobs',
  'unfinished_steps',
  'outcomes',
  'claims',
  'lost_work',
  'study_history',
  'resume_plan',
  'resume',
  'resume_route',
  'web_middleware',
  'restore',
  'start',
];

/** The name of the pods' volume, and of a server's ConfigMap. */
export const ADDITIONS = 'additions';
const KEY = 'additions.rb';
// Rails loads its initializers by name, and ours needs the app's connection to Redis.
const MOUNT_PATHS = { rails: '/opt/openstudio/server/config/initializers/zz_additions.rb', r: `/opt/${KEY}` };

const CONTRACT = {
  webHost: SERVICES.web.name,
  rserveHost: SERVICES.rserve.name,
  queuePort: SERVICES.queue.port,
  dataPath: DATA_PATH,
  jobs: JOBS,
  workerQueues: QUEUES_OF.worker,
  routes: ADDITION_ROUTES,
  unfinished: UNFINISHED_STATES,
  finalized: WORK_VARIABLES.FINALIZED_STATE,
  outstanding: NEEDS_WORKER_QUERY,
  idleKey: IDLE_KEY,
  timeoutSeconds: SIMULATION_TIMEOUT_SECONDS,
  silenceSeconds: RECOVERY.silenceMinutes * 60,
  queuingFlag: WORK_VARIABLES.QUEUING_FLAG,
  stepsInOrderFile: WORK_VARIABLES.STEPS_IN_ORDER_FILE,
};

export const additionsText = rubyProgram('Additions', CONTRACT, 'app/additions', FILES);
let additionsDigest: string | undefined;

/** Loads our cures into each part that runs the app's code, from a ConfigMap of this name. */
export function withAdditions(installation: Installation, parts: readonly Part[], name = ADDITIONS): Part[] {
  if (!installation.additions) return [...parts];
  const object = k8s.KubeConfigMap.manifest({
    metadata: metadataFor(installation, name),
    data: { [KEY]: additionsText() },
  });
  return [{ id: 'Additions', object }, ...parts.map((part) => (isComponent(part) ? loading(part, name) : part))];
}

function loading(component: Component, name: string): Component {
  const { runsApp, pod, container, settings } = component;
  if (!runsApp) return component;
  additionsDigest ??= digest(additionsText(), 16);
  const mountPath = MOUNT_PATHS[runsApp];
  // Mounted alone, the file hides nothing beside it, and a draining pod keeps the text that it started with.
  const mount = { name: ADDITIONS, mountPath, subPath: KEY, readOnly: true };
  const ownOptions = settings.env?.RUBYOPT;
  const RUBYOPT = [`-r${mountPath}`, ...(typeof ownOptions === 'string' ? [ownOptions] : [])].join(' ');
  return {
    ...component,
    settings: runsApp === 'r' ? { ...settings, env: { ...settings.env, RUBYOPT } } : settings,
    pod: {
      ...pod,
      volumes: [...(pod?.volumes ?? []), { name: ADDITIONS, configMap: { name } }],
      podAnnotations: { ...pod?.podAnnotations, [WORK_VARIABLES.ADDITIONS_ANNOTATION]: additionsDigest },
    },
    container: { ...container, volumeMounts: [...(container.volumeMounts ?? []), mount] },
  };
}
