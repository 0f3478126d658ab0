import { inspect, isDeepStrictEqual } from 'node:util';
import { parseQuantity } from '../../kubernetes/quantity.js';
import type { Resource } from '../../kubernetes/resource.js';
import { type KubeObject, listAt, stringAt, valueAt } from '../../manifests/object.js';
import { frozenDifferences } from '../survey/storage-class.js';
import type { Target } from '../survey/survey.js';
import { finding, type LiveFinding } from './check.js';
import { claimSetting, selectorSetting } from './settings.js';

const RULE = 'immutable-change';

/** The server decides whether a change is refused; this says which field it is, and how to match the live one. */
export function immutableChanges({ wanted, live, trials }: Target, all: readonly Target[]): LiveFinding[] {
  if (!live) return [];
  if (trials.afterAdopt.causes.length === 0) return replacedClass(wanted, live);
  if (wanted.type === '/PersistentVolumeClaim') return claimChanges(wanted, live, all);
  const field = ['spec', 'selector'];
  if (!trials.afterAdopt.causes.some((cause) => cause.field === field.join('.'))) return [];
  if (isDeepStrictEqual(valueAt(wanted.object, ...field), valueAt(live, ...field))) return [];
  const labels = valueAt(live, ...field, 'matchLabels');
  const remedy = selectorSetting(wanted, labels) ?? `state the live selector, ${show(valueAt(live, ...field))}`;
  return [finding(RULE, 'error', wanted, { field, message: cannotChange(field, wanted, live), remedy })];
}

function replacedClass(wanted: Resource, live: KubeObject): LiveFinding[] {
  const fields = frozenDifferences(wanted, live);
  if (fields.length === 0) return [];
  return [
    finding(RULE, 'error', wanted, {
      field: fields.slice(0, 1),
      message: fields.map((field) => cannotChange([field], wanted, live)).join('; '),
      adopt: 'replaces the class, and leaves its volumes as they are',
      remedy: 'or keep the live class: give the storageClass prop its settings, or set clusterResources: false',
    }),
  ];
}

function claimChanges(wanted: Resource, live: KubeObject, all: readonly Target[]): LiveFinding[] {
  const fields = {
    storageClassName: ['spec', 'storageClassName'],
    accessModes: ['spec', 'accessModes'],
    size: ['spec', 'resources', 'requests', 'storage'],
  };
  const [size, liveSize] = [wanted.object, live].map((it) => parseQuantity(valueAt(it, ...fields.size))?.nanos ?? 0n);
  const [statedClass, liveClass] = [wanted.object, live].map((it) => stringAt(it, ...fields.storageClassName));
  const [modes, liveModes] = [wanted.object, live].map((it) => listAt(it, ...fields.accessModes));
  const differs = {
    // A class that the manifest leaves out is refused only if the applier stated it before.
    storageClassName: statedClass !== liveClass && (statedClass !== undefined || size === liveSize),
    accessModes: !isDeepStrictEqual(modes, liveModes),
    size: size !== liveSize,
  };
  const sizeRule =
    (size ?? 0n) < (liveSize ?? 0n)
      ? 'a claim never shrinks'
      : 'it grows only once bound, in a class that allows expansion';
  const manifests = all.map((target) => target.wanted);
  return (['storageClassName', 'accessModes', 'size'] as const)
    .filter((prop) => differs[prop])
    .map((prop) => {
      const field = fields[prop];
      const value = valueAt(live, ...field);
      return finding(RULE, 'error', wanted, {
        field,
        message: cannotChange(field, wanted, live) + (prop === 'size' ? `: ${sizeRule}` : ''),
        remedy: `set ${claimSetting(wanted, prop, manifests) ?? field.join('.')} to ${show(value ?? null)}, as on the live claim`,
      });
    });
}

function cannotChange(field: readonly string[], wanted: Resource, live: KubeObject): string {
  const [from, to] = [live, wanted.object].map((object) => show(valueAt(object, ...field)));
  return `${field.join('.')} cannot change from ${from} to ${to}`;
}

function show(value: unknown): string {
  return value === undefined
    ? 'nothing'
    : inspect(value, { depth: 4, compact: true, breakLength: Number.POSITIVE_INFINITY });
}
