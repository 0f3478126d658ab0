import { Pair, Scalar, stringify, YAMLMap } from 'yaml';
import { isMapping, type Mapping } from './object.js';
import { readPlainScalar } from './scalar.js';

// Go's parser has one more spelling of a number than anyone writes on purpose.
const SIGNED_BINARY = /^0_*b_*[-+]/;
// Block scalars are kept for ordinary scripts; the two parsers disagree on odd white space in them.
const ODD_WHITE_SPACE = /^\s|\t|[^\S\n]\n|\s\s$|[^\S\n]$/;

const STYLE = { version: '1.1', lineWidth: 0, aliasDuplicateObjects: false } as const;

function needsQuotes(text: string): boolean {
  return text === '<<' || readPlainScalar(text) !== text || SIGNED_BINARY.test(text) || ODD_WHITE_SPACE.test(text);
}

/** A copy for the `yaml` package, cdk8s's own copy included, with the strings that kubectl would misread quoted. */
export function withSafeQuoting(value: unknown): unknown {
  if (typeof value === 'string') {
    return needsQuotes(value) ? Object.assign(new Scalar(value), { type: Scalar.QUOTE_DOUBLE }) : value;
  }
  if (Array.isArray(value)) return value.map(withSafeQuoting);
  if (!isMapping(value)) return value;
  const entries = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => [key, withSafeQuoting(item)] as const);
  if (!entries.some(([key]) => needsQuotes(key))) return Object.fromEntries(entries);
  // Another copy of the package knows this node only by its tag.
  const items = entries.map(([key, item]) => new Pair(withSafeQuoting(key), item));
  return Object.assign(new YAMLMap(), { items, tag: YAMLMap.tagName });
}

/** One YAML document per object, which kubectl reads back as the same values. */
export function toYaml(objects: readonly Mapping[]): string {
  return objects.map((object) => stringify(withSafeQuoting(object), STYLE)).join('---\n');
}
