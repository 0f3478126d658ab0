import { Document, type Node, stringify, visit } from 'yaml';
import type { Mapping } from './object.js';
import { readPlainScalar } from './scalar.js';

// Go's parser has one more spelling of a number than anyone writes on purpose.
const SIGNED_BINARY = /^0b[-+]/;
// Block scalars are kept for ordinary scripts; the two parsers disagree on odd white space in them.
const ODD_WHITE_SPACE = /^\s|\t|[^\S\n]\n|\s\s$|[^\S\n]$/;

function needsQuotes(text: string): boolean {
  return text === '<<' || readPlainScalar(text) !== text || SIGNED_BINARY.test(text) || ODD_WHITE_SPACE.test(text);
}

function toNode(value: unknown): Node {
  const { contents } = new Document(value, { version: '1.1', aliasDuplicateObjects: false });
  visit(contents, {
    Scalar(_key, scalar) {
      if (typeof scalar.value === 'string' && needsQuotes(scalar.value)) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return contents as Node;
}

/** A copy for the `yaml` package in which strings that kubectl would misread are marked as quoted. */
export function withSafeQuoting(object: Mapping): Mapping {
  const fields = Object.entries(object).filter(([, value]) => value !== undefined);
  return Object.fromEntries(fields.map(([key, value]) => [key, toNode(value)]));
}

/** One YAML document per object, which kubectl reads back as the same values. */
export function toYaml(objects: readonly Mapping[]): string {
  return objects.map((object) => stringify(withSafeQuoting(object), { version: '1.1', lineWidth: 0 })).join('---\n');
}
