import { DEFAULT_SCHEMA, dump, Type } from 'js-yaml';
import type { Mapping } from './object.js';
import { needsQuotes } from './scalar.js';

// js-yaml quotes any text that an implicit type would claim.
const misreadByKubectl = new Type('!misread', { kind: 'scalar', resolve: needsQuotes });

const STYLE = {
  schema: DEFAULT_SCHEMA.extend({ implicit: [misreadByKubectl] }),
  quotingType: '"',
  lineWidth: -1,
  noRefs: true,
} as const;

// Parsers disagree on these in a block of text, and editors strip them.
const TRAILING_SPACE_OR_INDENT_MARK = / $|\|\d[-+]?$/m;

/** One YAML document per object, which kubectl reads back as the same values. js-yaml writes far faster than yaml. */
export function toYaml(objects: readonly Mapping[]): string {
  return objects.map(toDocument).join('---\n');
}

function toDocument(object: Mapping): string {
  const text = dump(object, STYLE);
  return TRAILING_SPACE_OR_INDENT_MARK.test(text) ? dump(object, { ...STYLE, forceQuotes: true }) : text;
}
