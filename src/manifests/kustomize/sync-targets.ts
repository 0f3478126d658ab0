import { listAt, type SourcedObject, stringAt, valueAt } from '../object.js';
import { pathsLeadingTo, withinRepository } from '../repository-path.js';
import { type Target, targetsOf } from './kustomization.js';

/** Flux and Argo CD lay patches of their own over what they sync. Returns a look-up of those, by file or folder. */
export function indexSyncTargets(objects: readonly SourcedObject[]): (path: string) => Target[] {
  const byPath = new Map<string, Target[]>();
  const add = (source: unknown, targets: readonly Target[]) => {
    const path = withinRepository(stringAt(source, 'path'));
    if (targets.length > 0) byPath.set(path, [...(byPath.get(path) ?? []), ...targets]);
  };
  for (const { object } of objects) {
    if (object.apiVersion.startsWith('kustomize.toolkit.fluxcd.io/')) add(object.spec, targetsOf(object.spec));
    if (object.kind !== 'Application') continue;
    for (const source of [valueAt(object, 'spec', 'source'), ...listAt(object, 'spec', 'sources')]) {
      add(source, targetsOf(valueAt(source, 'kustomize')));
    }
  }
  return (path) => (byPath.size === 0 ? [] : ['', ...pathsLeadingTo(path)].flatMap((it) => byPath.get(it) ?? []));
}
