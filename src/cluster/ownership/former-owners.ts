import { isDeepStrictEqual } from 'node:util';
import type { KubeObject, Mapping } from '../../manifests/object.js';
import { OWN_MANAGER } from './applier.js';
import { isUnder, toFieldsV1 } from './field-set.js';
import { COUNT, type Owner, ownersOf } from './owners.js';
import { liveCountOf } from './scaling.js';

/**
 * The `managedFields` that give each field back to whoever owned it in the saved object, or undefined if they have it.
 * The status, a count that has moved, and fields that were added since stay with their present owners.
 */
export function formerOwners(saved: KubeObject, live: KubeObject): Mapping[] | undefined {
  const hasMoved = liveCountOf(saved) !== liveCountOf(live);
  const former = ownersOf(saved)
    .filter(({ subresource }) => subresource !== 'status')
    .map((owner) => ({ ...owner, fields: owner.fields.filter((path) => !hasMoved || !isUnder(path, COUNT)) }));
  const taken = new Set(former.flatMap(({ fields }) => fields.map(String)));
  const present = ownersOf(live);
  const kept = present
    .filter(({ manager }) => manager !== OWN_MANAGER)
    .map((owner) => {
      const fields = owner.fields.filter((path) => owner.subresource === 'status' || !taken.has(String(path)));
      return { ...owner, fields };
    });

  const next = new Map<string, Owner>();
  for (const owner of [...former, ...kept].filter(({ fields }) => fields.length > 0)) {
    const first = next.get(keyOf(owner));
    next.set(keyOf(owner), first ? { ...first, fields: [...first.fields, ...owner.fields] } : owner);
  }
  if (next.size === 0 || isDeepStrictEqual(ownership([...next.values()]), ownership(present))) return undefined;
  return [...next.values()].map(({ entry, fields }) => ({ ...entry, fieldsV1: toFieldsV1(fields) }));
}

function keyOf({ manager, operation, subresource, entry }: Owner): string {
  return [manager, operation, subresource, operation === 'Update' && entry.apiVersion].join();
}

function ownership(owners: readonly Owner[]): Set<string> {
  return new Set(owners.flatMap((owner) => owner.fields.map((path) => `${keyOf(owner)} ${path}`)));
}
