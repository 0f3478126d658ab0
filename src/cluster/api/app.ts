import { InputError } from '../../manifests/input-error.js';
import { listAt, numberAt, valueAt } from '../../manifests/object.js';
import { SERVICES } from '../../openstudio/contract.js';
import type { Cluster } from './cluster.js';

/** What the app says of its work, or why it could not be asked. */
export type Activity = { readonly isRunning: boolean; readonly simulations: number } | { readonly unknown: string };

/** Counts in `/status.json`, any of which means that a study is not over. */
const UNFINISHED = [
  ['analyses', 'queued'],
  ['analyses', 'started'],
  ['data_points', 'queued'],
  ['data_points', 'started'],
];

/** Asks web, through the API server. Only a whole answer counts as idle. */
export async function readActivity(cluster: Cluster, namespace: string): Promise<Activity> {
  const ask = (path: string, query?: Record<string, string>) =>
    cluster.askService(namespace, SERVICES.web, path, query);
  try {
    // This one goes by an index. The counts take five passes over all studies, which a busy app is slow to make.
    const started = listAt(await ask('/data_points/status.json', { status: '1', jobs: 'started' }), 'data_points');
    if (started.length > 0) return { isRunning: true, simulations: started.length };
    const status = await ask('/status.json');
    const counts = UNFINISHED.map((path) => valueAt(status, ...path));
    if (!counts.every(Number.isInteger)) return { unknown: 'web does not answer as OpenStudio Server does' };
    return { isRunning: counts.some(Boolean), simulations: numberAt(status, 'data_points', 'started') ?? 0 };
  } catch (error) {
    if (error instanceof InputError) return { unknown: error.message };
    throw error;
  }
}
