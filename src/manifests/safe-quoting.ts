import { Pair, Scalar, YAMLMap } from 'yaml';
import { isMapping } from './object.js';
import { needsQuotes } from './scalar.js';

// Block scalars are kept for ordinary scripts; the yaml package and kubectl disagree on odd white space in them.
const ODD_WHITE_SPACE = /^\s|\t|[^\S\n]\n|\s\s$|[^\S\n]$/;

const isUnsafe = (text: string) => needsQuotes(text) || ODD_WHITE_SPACE.test(text);

/** A copy for the `yaml` package that cdk8s writes with, in which the strings that kubectl would misread are quoted. */
export function withSafeQuoting(value: unknown): unknown {
  if (typeof value === 'string') {
    return isUnsafe(value) ? Object.assign(new Scalar(value), { type: Scalar.QUOTE_DOUBLE }) : value;
  }
  if (Array.isArray(value)) return value.map(withSafeQuoting);
  if (!isMapping(value)) return value;
  const entries = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => [key, withSafeQuoting(item)] as const);
  if (!entries.some(([key]) => isUnsafe(key))) return Object.fromEntries(entries);
  // cdk8s has its own copy of the package, which knows this node only by its tag.
  const items = entries.map(([key, item]) => new Pair(withSafeQuoting(key), item));
  return Object.assign(new YAMLMap(), { items, tag: YAMLMap.tagName });
}
