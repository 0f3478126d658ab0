import { wholeNumber } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { ceilingOf, type Part, type Site } from '../description/parts.js';
import { credential } from '../installation.js';
import { type StoreSettings, storeParts, storeSettings } from './store.js';

const REDIS_DEFAULT_MAX_CLIENTS = 10_000;
// A worker's parent, job and heartbeat each connect, and in a rollout draining workers overlap their successors.
const REDIS_CLIENTS_PER_WORKER = 10;

/** Redis, which holds the jobs that wait for a worker. */
export interface QueueSettings extends StoreSettings {
  /**
   * Past this, Redis refuses connections and the app loses jobs.
   * @default 10 for each possible worker, rounded up to a multiple of 10,000
   */
  readonly maxClients?: number;
}

export const queueSettings = schemaOf<QueueSettings>()({
  ...storeSettings.shape,
  maxClients: wholeNumber(1).optional(),
});

export function describeQueue(site: Site): Part[] {
  const { props, installation, fleet } = site;
  const settings = props.queue ?? {};
  const maxClients = settings.maxClients ?? redisClientsFor(ceilingOf(fleet));
  return storeParts(site, settings, {
    serves: 'queue',
    name: 'redis',
    dataPath: '/data',
    requests: installation.isSmall ? { cpu: '100m', memory: '256Mi' } : { cpu: '250m', memory: '1Gi' },
    container: {
      name: 'redis',
      image: 'redis:6.0.9',
      // Arguments only: the image's entry point fixes the volume's owner and drops root.
      args: [
        'redis-server',
        '--appendonly',
        'yes',
        '--requirepass',
        '$(REDIS_PASSWORD)',
        '--maxclients',
        `${maxClients}`,
      ],
      env: { REDIS_PASSWORD: credential(installation, 'redisPassword') },
    },
  });
}

/** Rounded up in large steps, so that most changes of the ceiling do not restart Redis. */
export function redisClientsFor(maxWorkers: number): number {
  const steps = Math.ceil((maxWorkers * REDIS_CLIENTS_PER_WORKER) / REDIS_DEFAULT_MAX_CLIENTS);
  return Math.max(1, steps) * REDIS_DEFAULT_MAX_CLIENTS;
}
