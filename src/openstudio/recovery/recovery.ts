import * as z from 'zod';
import { OUTSIDE_HEALTH } from '../../kubernetes/argo.js';
import { dnsLabel } from '../../props/fields.js';
import { SERVICES } from '../app/contract.js';
import { serverImage } from '../app/images.js';
import { withoutComments } from '../app/script-text.js';
import { workVariables } from '../app/work.js';
import { FACTS_ROUTES, FACTS_STALE_SECONDS } from '../facts/contract.js';
import { type ComponentSettings, componentSettings } from '../model/component-settings.js';
import { credential } from '../model/installation.js';
import { type Component, type Site, selectorOf } from '../model/parts.js';
import { RECOVERY } from './identity.js';

const FOLDER = '/opt/recovery';
const SCRIPTS = [
  'backlog',
  'cluster',
  'deletion_costs',
  'doubts',
  'json_client',
  'look',
  'lost_steps',
  'main',
  'notes',
  'queuing_flags',
  'recovery',
  'redis_connection',
  'report',
  'reruns',
  'resque_keys',
  'web',
  'worker_pod',
];
const NOBODY = 65534;

export const recoverySettings = z.union([
  z.literal(false),
  componentSettings.extend({ name: dnsLabel.max(52, 'must have at most 52 characters for a CronJob').optional() }),
]);

/** Takes up the datapoints and studies whose process died, and marks idle workers as the first to go. */
export function describeRecovery({
  props,
  installation,
  fleet,
}: Site<{ readonly recovery?: false | ComponentSettings }>): Component[] {
  if (props.recovery === false) return [];
  // A run fails whenever web is away, and the next one makes up for it. `status` reports failures that last.
  const annotations = { ...OUTSIDE_HEALTH, ...props.recovery?.annotations };
  const settings: ComponentSettings = { ...props.recovery, annotations };
  const { web, queue } = SERVICES;
  return [
    {
      id: 'Recovery/Resource',
      field: ['recovery'],
      settings,
      standardName: RECOVERY.name,
      runsAs: {
        kind: 'CronJob',
        spec: {
          schedule: `*/${RECOVERY.everyMinutes} * * * *`,
          // The script takes a lock. Under Forbid, a run on a lost node would hold up every later one.
          concurrencyPolicy: 'Allow',
          startingDeadlineSeconds: RECOVERY.everyMinutes * 60,
          successfulJobsHistoryLimit: 2,
          failedJobsHistoryLimit: 1,
        },
        job: { backoffLimit: 0, activeDeadlineSeconds: RECOVERY.longestRunMinutes * 60, ttlSecondsAfterFinished: 3600 },
      },
      uses: ['queue', 'web'],
      account: { id: 'Recovery/', rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['list', 'patch'] }] },
      // Small, so that it fits on nodes that workers have filled, and displaces none of them.
      requests: { cpu: '50m', memory: '64Mi' },
      files: Object.fromEntries(
        SCRIPTS.map((name) => [`${FOLDER}/${name}.rb`, withoutComments(`recovery/scripts/${name}.rb`)]),
      ),
      pod: {
        securityContext: {
          runAsNonRoot: true,
          runAsUser: NOBODY,
          runAsGroup: NOBODY,
          seccompProfile: { type: 'RuntimeDefault' },
        },
      },
      container: {
        name: 'recovery',
        image: serverImage(installation),
        command: ['ruby', `${FOLDER}/main.rb`],
        env: {
          WEB_URL: `http://${web.name}:${web.port}`,
          QUEUE_URL: `redis://${queue.name}:${queue.port}`,
          REDIS_PASSWORD: credential(installation, 'redisPassword'),
          WORKER_APPS: fleet.map((worker) => selectorOf(installation, worker).app).join(','),
          ...workVariables(
            'WORKER_QUEUES',
            'SIMULATIONS_QUEUE',
            'ANALYSES_QUEUE',
            'WRAPPERS_QUEUE',
            'ADDITIONS_ANNOTATION',
          ),
          ...workVariables('UNFINISHED_STATES', 'SIMULATE_JOB', 'RUN_JOB', 'STEPS_ROUTE', 'QUEUING_FLAG'),
          FACTS_ROUTE: FACTS_ROUTES.json,
          FACTS_STALE_SECONDS: String(FACTS_STALE_SECONDS),
          SILENCE_SECONDS: String(RECOVERY.silenceMinutes * 60),
          PAUSE_SECONDS: '30',
        },
        securityContext: {
          allowPrivilegeEscalation: false,
          readOnlyRootFilesystem: true,
          capabilities: { drop: ['ALL'] },
        },
      },
    },
  ];
}
