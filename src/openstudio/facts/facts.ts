import { DATA_PATH } from '../app/contract.js';
import { rubyProgram } from '../app/script-text.js';
import { IDLE_KEY, QUEUES, QUEUES_OF, SIMULATION_TIMEOUT_SECONDS, STATES, UNFINISHED_STATES } from '../app/work.js';
import { RECOVERY } from '../recovery/identity.js';
import { BACKUP_NOTE, FACTS_EVERY_SECONDS, FACTS_ROUTES, FEW_IDLE_WORKERS, UNTAKEN_SECONDS } from './contract.js';

/** In the order in which they load. */
const FILES = [
  'words',
  'tally',
  'study',
  'volume',
  'database',
  'queues',
  'study_symptoms',
  'site',
  'reading',
  'metrics',
  'watch',
];

const CONTRACT = {
  dataPath: DATA_PATH,
  routes: FACTS_ROUTES,
  queues: QUEUES,
  workerQueues: QUEUES_OF.worker,
  unfinished: UNFINISHED_STATES,
  finalized: STATES.finalized,
  idleKey: IDLE_KEY,
  timeoutSeconds: SIMULATION_TIMEOUT_SECONDS,
  backupNote: BACKUP_NOTE,
  everySeconds: FACTS_EVERY_SECONDS,
  untakenSeconds: UNTAKEN_SECONDS,
  fewIdleWorkers: FEW_IDLE_WORKERS,
  silenceSeconds: RECOVERY.silenceMinutes * 60,
};

export const factsText = rubyProgram('Facts', CONTRACT, 'facts/scripts', FILES);

/** What web's container needs to gather the facts: a part of its command, and the file that this runs. */
export const FACTS = { script: 'facts/keep-facts.sh', files: () => ({ '/opt/facts.rb': factsText() }) };
