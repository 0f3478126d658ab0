import { type Mapping, valueAt } from '../../manifests/object.js';

/** A generation of the Helm chart: 2023 is version 0.5.1, 2024 is 0.5.2, and 2026 is 0.7. */
export type ChartYear = 2023 | 2024 | 2026;

export const CHART_YEARS: readonly ChartYear[] = [2023, 2024, 2026];
export const NEWEST_CHART = 2026;

const ONLY_2023 = ['web.passenger_max_pool_size', 'web.passenger_max_request_queue_size'];
const UP_TO_2024 = 'rserve.number_of_workers';
const SINCE_2024 = 'web.passenger_memory_per_process';
/** It took the place of `UP_TO_2024`. */
const PROCESSES = 'web_background.number_of_workers';
const ONLY_2026 = `redis.maxclients node_group global.images clusterAutoscaler localRegistry containerdRegistryConfig
  hooks jump_pod load_balancer.enabled web.initContainer web_svc.type worker.container.emptyDirSizeLimit
  worker_hpa.scaleUpStabilizationWindowSeconds worker_hpa.scalePolicyValue worker_hpa.scaleDownPolicyValue`.split(
  /\s+/,
);
/** A fork of an older chart adds a newer key or two, and a file for the newest chart may keep an older one. */
const MOST_KEYS_OF_A_FORK = 2;

export interface ChartGuess {
  readonly year: ChartYear;
  /** The keys that tell. */
  readonly keys: readonly string[];
}

/** The chart that these values were written for, or undefined if no key tells. */
export function guessChart(values: Mapping): ChartGuess | undefined {
  const at = (key: string) => valueAt(values, ...key.split('.'));
  const among = (...keys: string[]) => keys.filter((key) => at(key) != null);
  const [oldest, older, newest] = [
    among(...ONLY_2023),
    among(...ONLY_2023, UP_TO_2024),
    among(PROCESSES, ...ONLY_2026),
  ];
  const isNewest = newest.includes(PROCESSES) || newest.length > (older.length > 0 ? MOST_KEYS_OF_A_FORK : 0);
  if (isNewest) return { year: 2026, keys: newest.slice(0, MOST_KEYS_OF_A_FORK + 1) };
  if (oldest.length > 0 && at(SINCE_2024) == null) return { year: 2023, keys: oldest };
  if (older.length === 0) return undefined;
  return isLargeProfile(at) ? { year: 2026, keys: newest } : { year: 2024, keys: among(UP_TO_2024, SINCE_2024) };
}

/** The 2026 chart's own large profile has the keys of a 2024 fork. The 2024 chart's files all had a CPU target of 12. */
function isLargeProfile(at: (key: string) => unknown): boolean {
  return (
    at('redis.maxclients') != null &&
    at(SINCE_2024) != null &&
    String(at('worker_hpa.targetCPUUtilizationPercentage')) === '50' &&
    /^([4-9]|\d\d+)Gi$/.test(String(at('web_background.container.resources.requests.memory')))
  );
}

/** Says which chart's defaults fill the gaps, and why. */
export function describeGuess(guess: ChartGuess | undefined): string {
  const year = guess?.year ?? NEWEST_CHART;
  const reason = guess ? `going by ${guess.keys.join(', ')}` : 'as no key tells which chart these values are for';
  const others = CHART_YEARS.filter((other) => other !== year).map((other) => `--chart ${other}`);
  return `assumed the ${year} chart, ${reason}; its defaults fill the gaps. If you ran another, give ${others.join(' or ')}`;
}
