import { Multimap } from '../../kubernetes/multimap.js';
import type { Resource } from '../../kubernetes/resource.js';

const ANY_NAMESPACE = '*';

/** Where an object is looked up from: a file, and a namespace. */
export type Viewpoint = Pick<Resource, 'file' | 'namespace' | 'kustomized'>;

/**
 * Finds objects by a key, preferring the nearest: the same file, then the same folder, then each folder above.
 * So a repository may define one object once per environment, and each environment sees its own.
 */
export class NearestIndex {
  private readonly byKey = new Map<string, Multimap<string, Resource>>();

  add(key: string, resource: Resource): void {
    const scopes = scopesOf(resource.file);
    for (const namespace of [resource.namespace ?? '', ANY_NAMESPACE]) {
      const byScope = this.byKey.get(`${namespace}/${key}`) ?? new Multimap<string, Resource>();
      this.byKey.set(`${namespace}/${key}`, byScope);
      for (const scope of scopes) byScope.add(scope, resource);
    }
  }

  /** In the same namespace; failing that, where the applier's choice of namespace could bring them together. */
  find(key: string, from: Viewpoint): readonly Resource[] {
    const [same, possible] = namespacesSeenFrom(from);
    return this.nearest(`${same}/${key}`, from) ?? this.nearest(`${possible}/${key}`, from) ?? [];
  }

  findAnywhere(key: string, from: Viewpoint): readonly Resource[] {
    return this.nearest(`${ANY_NAMESPACE}/${key}`, from) ?? [];
  }

  private nearest(key: string, { file }: Viewpoint): readonly Resource[] | undefined {
    const byScope = this.byKey.get(key);
    const scope = byScope && scopesOf(file).find((scope) => byScope.has(scope));
    return scope === undefined ? undefined : byScope?.get(scope);
  }
}

function namespacesSeenFrom({ namespace }: Viewpoint): [same: string, possible: string] {
  return namespace === undefined ? ['', ANY_NAMESPACE] : [namespace, ''];
}

/** A file, then each folder above it, then everything. */
export function scopesOf(file = ''): string[] {
  const folders = [...file.matchAll(/[\\/]/g)].map(({ index }) => file.slice(0, index + 1));
  return file === '' ? [''] : [file, ...folders.reverse(), ''];
}
