import { DATA_PATH, SERVICES } from '../contract.js';
import { credential, type Installation } from '../installation.js';

/** The variables of every process that loads the Rails app. */
export function appEnv(installation: Installation) {
  return {
    SECRET_KEY_BASE: credential(installation, 'secretKeyBase'),
    MONGO_USER: credential(installation, 'mongoUsername'),
    MONGO_PASSWORD: credential(installation, 'mongoPassword'),
    REDIS_PASSWORD: credential(installation, 'redisPassword'),
    REDIS_URL: { expand: `redis://:$(REDIS_PASSWORD)@${SERVICES.queue.name}:${SERVICES.queue.port}` },
  };
}

/** Restarts a container whose share has gone stale. Patient enough to sit out a restart of the NFS server. */
export const sharedMountProbe = {
  exec: { command: ['/bin/sh', '-c', `grep -qs ' ${DATA_PATH} ' /proc/mounts && stat ${DATA_PATH} >/dev/null`] },
  periodSeconds: 120,
  timeoutSeconds: 100,
  failureThreshold: 5,
};

/** For a container that can finish nothing without the share, and so is not left to drain. */
export const urgentMountProbe = { ...sharedMountProbe, terminationGracePeriodSeconds: 60 };
