import { toMebibytes } from '../../../kubernetes/quantity.js';
import { amountOf } from '../../../props/fields.js';
import { fieldName } from '../../../props/validate.js';
import { type Description, isComponent } from '../../model/parts.js';
import type { WorkerPodSettings } from './worker.js';

/** A single study's inputs may be as large: web takes uploads of 1,000 MB. */
const LEAST_SCRATCH_MIB = 1024;

/** Only a cap evicts a worker by itself; a request does not. A pool that inherits its cap adds no warning. */
export function scratchWarnings({ parts }: Description): string[] {
  const workers = parts.filter(isComponent).filter(({ isWorker }) => isWorker);
  const [first = []] = workers.map(({ settings }) => capsOf(settings));
  return workers.flatMap(({ field, settings }, pool) =>
    capsOf(settings).flatMap(({ path, cap }, index) => {
      if (cap === undefined || (pool > 0 && cap === first[index]?.cap)) return [];
      if (toMebibytes(amountOf(cap)) >= LEAST_SCRATCH_MIB) return [];
      return (
        `${fieldName([...field, ...path])}: past ${typeof cap === 'number' ? `${cap} bytes` : cap} of inputs and ` +
        "results, a worker is evicted and its simulation is cut short; set it to '1Gi' or more, or leave it out " +
        '(docs/sizing.md)'
      );
    }),
  );
}

function capsOf({ scratchSizeLimit, resources }: WorkerPodSettings) {
  return [
    { path: ['scratchSizeLimit'], cap: scratchSizeLimit },
    { path: ['resources', 'limits', 'ephemeral-storage'], cap: resources?.limits?.['ephemeral-storage'] },
  ];
}
