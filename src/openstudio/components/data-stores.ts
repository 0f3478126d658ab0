import type { Construct } from 'constructs';
import { wholeNumber } from '../../props/fields.js';
import type { Input } from '../../props/validate.js';
import { AutoscaledDeployment } from '../../workload/autoscaled-deployment.js';
import type { ContainerProps } from '../../workload/pod/container.js';
import { componentProps, componentSettings, type Requests } from '../component.js';
import { SERVICES, WORKLOAD_NAMES } from '../contract.js';
import { credential, type Installation } from '../installation.js';
import { type AppService, addService, containerPortOf } from '../network/service.js';
import { addClaim, type ClaimDefaults, claimSettings } from '../storage/claim.js';

const REDIS_DEFAULT_MAX_CLIENTS = 10_000;
// A worker's parent, job and heartbeat each connect, and in a rollout draining workers overlap their successors.
const REDIS_CLIENTS_PER_WORKER = 10;

export const databaseSettings = componentSettings.extend({
  /** @default 100Gi, or 10Gi for the local provider */
  storage: claimSettings.optional(),
});

export const queueSettings = databaseSettings.extend({
  /**
   * Past this, Redis refuses connections and the app loses jobs.
   * @default 10 for each possible worker, rounded up to a multiple of 10,000
   */
  maxClients: wholeNumber(1).optional(),
});

interface StoreProps extends Input<typeof databaseSettings> {
  readonly disk: ClaimDefaults;
}

interface QueueProps extends StoreProps, Pick<Input<typeof queueSettings>, 'maxClients'> {
  readonly maxWorkers: number;
}

export function addDatabase(scope: Construct, installation: Installation, props: StoreProps): AutoscaledDeployment {
  return addStore(scope, installation, props, {
    name: WORKLOAD_NAMES.database,
    service: SERVICES.database,
    dataPath: '/data/db',
    requests: { cpu: '1', memory: '4Gi' },
    container: {
      name: 'mongo-db',
      image: 'mongo:6.0.7',
      env: {
        MONGO_INITDB_ROOT_USERNAME: credential(installation, 'mongoUsername'),
        MONGO_INITDB_ROOT_PASSWORD: credential(installation, 'mongoPassword'),
      },
    },
  });
}

export function addQueue(scope: Construct, installation: Installation, props: QueueProps): AutoscaledDeployment {
  const maxClients = props.maxClients ?? redisClientsFor(props.maxWorkers);
  return addStore(scope, installation, props, {
    name: WORKLOAD_NAMES.queue,
    service: SERVICES.queue,
    dataPath: '/data',
    requests: { cpu: '250m', memory: '1Gi' },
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

interface Store {
  readonly name: string;
  readonly service: AppService;
  readonly dataPath: string;
  readonly requests: Requests;
  readonly container: ContainerProps;
}

function addStore(scope: Construct, installation: Installation, props: StoreProps, store: Store): AutoscaledDeployment {
  const { name, service, dataPath, requests, container } = store;
  const claimName = addClaim(scope, installation, props.storage, { ...props.disk, claimName: name });
  const deployment = new AutoscaledDeployment(scope, name, {
    ...componentProps(installation, props, {
      name,
      requests,
      volumes: [{ name, persistentVolumeClaim: { claimName } }],
      container: {
        ...container,
        ports: [containerPortOf(service)],
        volumeMounts: [{ name, mountPath: dataPath }],
        readinessProbe: { tcpSocket: { port: service.port }, timeoutSeconds: 5, failureThreshold: 12 },
      },
    }),
    replicas: 1,
  });
  addService(scope, installation, service, deployment);
  return deployment;
}
