/**
 * web's queue and Redis's connections allow for this fleet whatever the ceiling is, so that a new ceiling restarts
 * neither. Their CPU and memory do not.
 */
export const LARGEST_FLEET = 15_000;

interface FleetLimit {
  readonly field: string;
  readonly perHundredWorkers: number;
}

/** Every worker can upload at once, with some room for clients. */
export const REQUEST_QUEUE: FleetLimit = { field: 'web.maxRequests', perHundredWorkers: 105 };

/** A worker's parent, job and heartbeat each connect, and in a rollout draining workers overlap their successors. */
export const REDIS_CLIENTS: FleetLimit = { field: 'queue.maxClients', perHundredWorkers: 1000 };

export function sizeFor({ perHundredWorkers }: FleetLimit, workers = LARGEST_FLEET): number {
  return Math.ceil((workers * perHundredWorkers) / 100);
}

/** The default of a limit, with a warning if the fleet can outgrow it. */
export function defaultSize(limit: FleetLimit, maxWorkers: number): number {
  if (maxWorkers > LARGEST_FLEET) {
    process.emitWarning(
      `the default of ${limit.field} is for up to ${LARGEST_FLEET} workers, but there can be ${maxWorkers}; ` +
        `set it to ${sizeFor(limit, maxWorkers)} or more, between studies, as that restarts its pod`,
    );
  }
  return sizeFor(limit);
}
