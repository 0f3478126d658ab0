import { Multimap } from '../../kubernetes/multimap.js';
import type { Resource } from '../../kubernetes/resource.js';
import { labelText, matches, type Selector } from '../../kubernetes/selector.js';
import { helmHooksOf } from '../../kubernetes/workload.js';
import type { Mapping } from '../../manifests/object.js';
import { cached } from './cached.js';
import { byScopeOf, scopesOf, type Viewpoint } from './nearest-index.js';

/** The lists are shared by all who ask with an equal selector, so they can key a cache. Each holds an object once. */
interface Matches {
  /** In the asker's folder or below it; failing that, in the nearest folder above. */
  readonly near: readonly Resource[];
  readonly all: readonly Resource[];
}

/** Finds the workloads, Jobs and Pods whose pods a selector matches. */
export class PodIndex {
  private readonly byLabel = new Multimap<string, Resource>();
  private readonly bySelector = new Map<string, Multimap<string, Resource>>();
  private readonly distinct = new Map<readonly Resource[], Resource[]>();

  constructor(
    owners: readonly Resource[],
    private readonly labelsOf: (owner: Resource) => Mapping,
  ) {
    for (const owner of owners) {
      // Helm's test pods exist only during `helm test`.
      if (helmHooksOf(owner).some((hook) => hook.startsWith('test'))) continue;
      const labels = Object.entries(labelsOf(owner)).flatMap(([key, value]) => [key, `${key}=${labelText(value)}`]);
      for (const label of ['', ...labels]) this.byLabel.add(`${owner.namespace ?? ''}/${label}`, owner);
    }
  }

  matching(selector: Selector, { namespace = '', file }: Viewpoint): Matches {
    const byScope = cached(this.bySelector, `${namespace}/${JSON.stringify(selector)}`, () =>
      byScopeOf(
        this.candidates(selector, namespace)
          .flat()
          .filter((owner) => matches(selector, this.labelsOf(owner))),
      ),
    );
    const [ownFile = '', ...folders] = scopesOf(file);
    const nearest = byScope.all(folders.find((folder) => byScope.has(folder)) ?? '');
    // Files that define one object again are alternatives to each other.
    const hasRepeats = this.onceEach(nearest).length < nearest.length;
    const near = (hasRepeats && byScope.get(ownFile)) || nearest;
    return { near: this.onceEach(near), all: this.onceEach(byScope.all('')) };
  }

  private onceEach(owners: readonly Resource[]): readonly Resource[] {
    if (owners.length < 2) return owners;
    return cached(this.distinct, owners, () => [...new Map(owners.map((it) => [it.identity, it])).values()]);
  }

  /** Those that meet the requirement that fewest meet. */
  private candidates(selector: Selector, namespace: string): (readonly Resource[])[] {
    const having = (label: string) => this.byLabel.all(`${namespace}/${label}`);
    const size = (lists: readonly (readonly Resource[])[]) => lists.reduce((sum, { length }) => sum + length, 0);
    return selector
      .filter(({ operator }) => operator === 'In' || operator === 'Exists')
      .map(({ key, operator, values }) => (operator === 'In' ? values.map((value) => `${key}=${value}`) : [key]))
      .map((labels) => labels.map(having))
      .reduce((fewest, lists) => (size(lists) < size(fewest) ? lists : fewest), [having('')]);
  }
}
