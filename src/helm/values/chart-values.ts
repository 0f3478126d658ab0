import { InputError } from '../../manifests/input-error.js';
import { isMapping, type Mapping, valueAt } from '../../manifests/object.js';
import { type ChartYear, NEWEST_CHART } from './chart-year.js';
import { mergeValues } from './merge-values.js';
import { DEFAULTS_BY_YEAR } from './older-defaults.js';

/** The user's values over the chart's defaults, by dotted key. It remembers what was read, so that the rest is reported. */
export class ChartValues {
  readonly readKeys = new Set<string>();
  /** Keys that were read but change nothing here, and so are never suggested for a misspelt one. */
  readonly idleKeys = new Set<string>();
  readonly warnings: string[] = [];
  readonly notes: string[] = [];
  /** Keys that null removed although the chart cannot do without them. */
  readonly restoredKeys = new Set<string>();
  private readonly errors = new Set<string>();
  private readonly merged: Mapping;

  constructor(
    readonly supplied: Mapping,
    readonly chart: ChartYear = NEWEST_CHART,
  ) {
    this.merged = mergeValues(DEFAULTS_BY_YEAR[chart], supplied);
  }

  isSupplied(key: string): boolean {
    return valueAt(this.supplied, ...key.split('.')) != null;
  }

  /** Undefined for a key that is missing, null or empty text. */
  optional(key: string): unknown {
    this.readKeys.add(key);
    const path = key.split('.');
    for (const depth of path.keys()) {
      const section = valueAt(this.merged, ...path.slice(0, depth));
      if (section == null || isMapping(section)) continue;
      this.refuse(path.slice(0, depth).join('.'), 'expected a section of keys; check the indentation below it');
    }
    const value = withoutNulls(valueAt(this.merged, ...path));
    return value === '' || value === null ? undefined : value;
  }

  required(key: string): unknown {
    const value = this.optional(key);
    if (value !== undefined) return value;
    this.restoredKeys.add(key);
    return valueAt(DEFAULTS_BY_YEAR[this.chart], ...key.split('.'));
  }

  /** As a template's `if` takes it. */
  isOn(key: string): boolean {
    const value = this.optional(key);
    if (typeof value === 'string' && /^(false|no|off|0)$/i.test(value)) {
      this.warn(key, `'${value}' in quotes is text, which the chart takes as true, and so it is here; write false`);
    }
    return Boolean(value);
  }

  warn(key: string, message: string): void {
    this.warnings.push(`${key}: ${message}`);
  }

  refuse(key: string, message: string): void {
    this.errors.add(`${key}: ${message}`);
  }

  throwIfRefused(): void {
    if (this.errors.size > 0) throw new InputError(['these values cannot work:', ...this.errors].join('\n  '));
  }
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isMapping(value)) return value;
  const kept = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(kept.map(([key, item]) => [key, withoutNulls(item)]));
}

// A template prints any scalar, so 20 and "20" are the same to the chart. Other shapes are left for validation to refuse.

export function asText(value: unknown): unknown {
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
}

export function asNumber(value: unknown): unknown {
  return typeof value === 'string' && /^\s*-?\d+(\.0+)?\s*$/.test(value) ? Number(value) : value;
}
