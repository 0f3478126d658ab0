import { isMapping, listAt, type Mapping, mappingAt, stringAt } from '../manifests/object.js';

export interface Requirement {
  readonly key: string;
  readonly operator: string;
  readonly values: readonly string[];
}

/** Every requirement must hold, so an empty selector matches everything. */
export type Selector = readonly Requirement[];

export function selectorOfLabels(labels: Mapping): Selector {
  return Object.entries(labels).map(([key, value]) => ({ key, operator: 'In', values: [labelText(value)] }));
}

/** Undefined for a missing selector, which matches nothing. */
export function parseSelector(selector: unknown): Selector | undefined {
  if (!isMapping(selector)) return undefined;
  const expressions = listAt(selector, 'matchExpressions').map((expression) => ({
    key: stringAt(expression, 'key') ?? '',
    operator: stringAt(expression, 'operator') ?? '',
    values: listAt(expression, 'values').map(labelText),
  }));
  return [...selectorOfLabels(mappingAt(selector, 'matchLabels')), ...expressions];
}

export function matches(selector: Selector, labels: Mapping): boolean {
  return selector.every(({ key, operator, values }) => {
    const exists = Object.hasOwn(labels, key);
    const isListed = exists && values.includes(labelText(labels[key]));
    if (operator === 'In' || operator === 'NotIn') return isListed === (operator === 'In');
    return operator === 'Exists' ? exists : operator === 'DoesNotExist' && !exists;
  });
}

export function labelText(value: unknown): string {
  return typeof value === 'object' ? '' : String(value);
}
