import { basename, dirname, resolve } from 'node:path';
import { listAt, type Mapping, stringAt, valueAt } from '../object.js';
import { parseDocuments } from '../parse.js';

/** Objects that something is aimed at. What is left out matches any. */
export interface Target {
  readonly kind?: string;
  readonly name?: string;
}

/** All paths but `file` are absolute. */
export interface Kustomization {
  readonly file: string;
  readonly folder: string;
  /** Files, and the folders of other kustomizations. */
  readonly resources: readonly string[];
  /** Folders whose changes apply to this kustomization's objects. */
  readonly components: readonly string[];
  readonly patchFiles: readonly string[];
  /** Those with no `target`, which are aimed at the objects that they name. */
  readonly selfAimedFiles: readonly string[];
  /** Of all other changes. */
  readonly targets: readonly Target[];
  /** The names in `replicas`. */
  readonly counted: readonly unknown[];
  readonly prefix: string;
  readonly suffix: string;
  readonly namespace: string | undefined;
  readonly addsLabels: boolean;
}

export const ANY: Target = {};

export function isKustomization(path: string): boolean {
  return /^(kustomization\.ya?ml|Kustomization)$/.test(basename(path));
}

export function toKustomization(fields: Mapping, file: string): Kustomization {
  const folder = dirname(resolve(file));
  const paths = (list: readonly unknown[]) =>
    list.filter((it) => typeof it === 'string').map((it) => resolve(folder, it));
  const components = paths(listAt(fields, 'components'));
  return {
    file,
    folder,
    resources: [...paths(listAt(fields, 'resources')), ...paths(listAt(fields, 'bases')), ...components],
    components,
    patchFiles: paths(patchesOf(fields).map((patch) => valueAt(patch, 'path'))),
    selfAimedFiles: paths(
      patchesOf(fields).map((patch) => (valueAt(patch, 'target') ? undefined : valueAt(patch, 'path'))),
    ),
    targets: targetsOf(fields),
    counted: listAt(fields, 'replicas').map((it) => valueAt(it, 'name')),
    prefix: stringAt(fields, 'namePrefix') ?? '',
    suffix: stringAt(fields, 'nameSuffix') ?? '',
    namespace: stringAt(fields, 'namespace'),
    addsLabels: fields.commonLabels != null || fields.labels != null,
  };
}

/** Also of the same fields in a Flux Kustomization, or in an Argo CD source. */
export function targetsOf(fields: unknown): Target[] {
  const ofReplacement = (replacement: unknown) =>
    valueAt(replacement, 'path') ? [ANY] : listAt(replacement, 'targets').map((it) => toTarget(valueAt(it, 'select')));
  return [
    ...patchesOf(fields).flatMap(targetsOfPatch),
    ...listAt(fields, 'replicas').map(toTarget),
    ...listAt(fields, 'replacements').flatMap(ofReplacement),
    ...listAt(fields, 'transformers').map(() => ANY),
  ];
}

export function targetOfObject(object: unknown): Target {
  return { kind: stringAt(object, 'kind'), name: stringAt(object, 'metadata', 'name') };
}

function patchesOf(fields: unknown): unknown[] {
  return ['patches', 'patchesJson6902', 'patchesStrategicMerge']
    .flatMap((field) => listAt(fields, field))
    .map((it) => (typeof it === 'string' ? { [it.includes(':') ? 'patch' : 'path']: it } : it));
}

function targetsOfPatch(patch: unknown): Target[] {
  const target = valueAt(patch, 'target');
  if (target) return [toTarget(target)];
  const targets: Target[] = [];
  for (const { value } of parseDocuments(stringAt(patch, 'patch') ?? '', '', () => targets.push(ANY))) {
    if (value !== null) targets.push(targetOfObject(value));
  }
  return targets;
}

/** Kustomize takes both as regular expressions. One that is more than a name is taken to match. */
function toTarget(selector: unknown): Target {
  const [kind, name] = ['kind', 'name'].map((field) => /^[-\w.]+$/.exec(stringAt(selector, field) ?? '')?.[0]);
  return { kind, name };
}
