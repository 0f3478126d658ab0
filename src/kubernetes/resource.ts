import { groupOf, type SourcedObject, stringAt } from '../manifests/object.js';

/** A name within a namespace. */
export interface Reference {
  readonly group: string;
  readonly kind: string;
  readonly name: string;
}

export interface Resource extends SourcedObject, Reference {
  /** Undefined when it is left to whoever applies the object. */
  readonly namespace: string | undefined;
  /** Such as 'apps/Deployment', or '/Pod'. */
  readonly type: string;
  /** Equal for two definitions of one object. */
  readonly identity: string;
}

export function toResource(sourced: SourcedObject, defaultNamespace?: string): Resource {
  const { object } = sourced;
  const { kind } = object;
  const group = groupOf(object.apiVersion);
  const name = stringAt(object, 'metadata', 'name') ?? stringAt(object, 'metadata', 'generateName') ?? '';
  const namespace = stringAt(object, 'metadata', 'namespace') || defaultNamespace;
  const identity = identityOf({ group, kind, name }, namespace);
  // A spread followed by new keys is several times slower.
  return Object.assign({}, sourced, { group, kind, name, namespace, type: `${group}/${kind}`, identity });
}

export function identityOf({ group, kind, name }: Reference, namespace: string | undefined): string {
  return `${namespace ?? ''}/${group}/${kind}/${name}`;
}

export function describe({ kind, name }: Pick<Reference, 'kind' | 'name'>): string {
  return `${kind} ${name}`;
}

export function annotationOf({ object }: SourcedObject, key: string): string | undefined {
  return stringAt(object, 'metadata', 'annotations', key);
}

/** Where a finding is. */
export function locate({ kind, name, namespace, file, lineOf }: Resource, field: readonly string[] = []) {
  return { object: { kind, name, namespace: namespace ?? null }, file: file ?? null, line: lineOf?.(field) ?? null };
}
