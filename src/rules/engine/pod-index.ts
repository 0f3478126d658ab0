import { Multimap } from '../../kubernetes/multimap.js';
import type { Reference, Resource } from '../../kubernetes/resource.js';
import { labelText, matches, type Selector } from '../../kubernetes/selector.js';
import { helmHooksOf, podLabelsOf, SCALABLE, UNSCALABLE } from '../../kubernetes/workload.js';
import type { Viewpoint } from './nearest-index.js';

interface Definitions {
  ofType(...types: readonly string[]): readonly Resource[];
  resolve(reference: Reference, from: Viewpoint): readonly Resource[];
}

/** Finds the workloads, Jobs and Pods whose pods a selector matches. */
export class PodIndex {
  private readonly byLabel = new Multimap<string, Resource>();

  constructor(private readonly definitions: Definitions) {
    const indexed = new Set<string>();
    for (const workload of definitions.ofType(...SCALABLE, ...UNSCALABLE)) {
      // Helm's test pods exist only during `helm test`.
      if (helmHooksOf(workload).some((hook) => hook.startsWith('test'))) continue;
      const labels = Object.entries(podLabelsOf(workload)).flatMap(([key, value]) => [
        key,
        `${key}=${labelText(value)}`,
      ]);
      for (const label of ['', ...labels]) {
        const entry = `${workload.identity} ${label}`;
        if (!indexed.has(entry)) this.byLabel.add(`${workload.namespace ?? ''}/${label}`, workload);
        indexed.add(entry);
      }
    }
  }

  /** Each once, in its nearest definition. */
  *matching(selector: Selector, from: Viewpoint): Generator<Resource> {
    const seen = new Set<string>();
    for (const candidates of this.candidates(selector, from)) {
      for (const candidate of candidates) {
        if (seen.has(candidate.identity)) continue;
        seen.add(candidate.identity);
        const workload = this.definitions.resolve(candidate, from).at(-1);
        if (workload && matches(selector, podLabelsOf(workload))) yield workload;
      }
    }
  }

  /** Those that meet the requirement that fewest meet. */
  private candidates(selector: Selector, { namespace = '' }: Viewpoint): (readonly Resource[])[] {
    const having = (label: string) => this.byLabel.all(`${namespace}/${label}`);
    const size = (lists: readonly (readonly Resource[])[]) => lists.reduce((sum, { length }) => sum + length, 0);
    return selector
      .filter(({ operator }) => operator === 'In' || operator === 'Exists')
      .map(({ key, operator, values }) => (operator === 'In' ? values.map((value) => `${key}=${value}`) : [key]))
      .map((labels) => labels.map(having))
      .reduce((fewest, lists) => (size(lists) < size(fewest) ? lists : fewest), [having('')]);
  }
}
