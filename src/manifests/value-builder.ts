import { type Alias, isAlias, isMap, isScalar, type ParsedNode } from 'yaml';
import { isMapping } from './object.js';
import { readPlainScalar } from './scalar.js';

export const DEEPEST_NESTING = 200;
export const TOO_DEEP = `nested more than ${DEEPEST_NESTING} levels deep; flatten it`;
const MOST_ALIASED_VALUES = 1_000_000;

export type Refuse = (offset: number, problem: string) => never;

interface Anchored {
  readonly value: unknown;
  readonly size: number;
  readonly height: number;
}

/** Turns a document's nodes into values. Follows Go's YAML library: a repeated key wins over the earlier one, and so does a merged key. */
export class ValueBuilder {
  readonly offsets = new Map<unknown, Map<string, number>>();
  private readonly anchors = new Map<string, Anchored>();
  private size = 0;
  private deepest = 0;

  constructor(
    private readonly refuse: Refuse,
    private readonly aliased: { values: number },
  ) {}

  build(node: ParsedNode | null, depth: number): unknown {
    if (!node) return null;
    if (isAlias(node)) return this.expand(node.source, node.range[0], depth);
    const [sizeBefore, deepestBefore] = [this.size++, this.deepest];
    this.deepest = depth;
    const value = this.convert(node, depth);
    if (node.anchor)
      this.anchors.set(node.anchor, { value, size: this.size - sizeBefore, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, deepestBefore);
    return value;
  }

  private convert(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): unknown {
    if (isScalar(node)) {
      const isTyped = node.tag ? /:(int|float|bool|null)$/.test(node.tag) : node.type === 'PLAIN';
      return isTyped ? readPlainScalar(node.source) : node.source;
    }
    if (!isMap(node)) return node.items.map((item) => this.build(item, depth + 1));

    const entries: [string, unknown][] = [];
    const offsets = new Map<string, number>();
    for (const pair of node.items) {
      const key = this.build(pair.key, depth + 1);
      const value = this.build(pair.value, depth + 1);
      const offset = (pair.key ?? node).range[0];
      if (typeof key === 'object' && key !== null) {
        this.refuse(offset, 'not valid YAML: a key must be text; if this is a {{ template }}, fill it in or render it');
      }
      if (key === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN') entries.push(...this.merged(value, offset));
      else entries.push([String(key), value]);
      offsets.set(String(key), offset);
    }
    const mapping = Object.fromEntries(entries);
    this.offsets.set(mapping, offsets);
    return mapping;
  }

  private merged(sources: unknown, offset: number): [string, unknown][] {
    const mappings = [sources].flat();
    if (!mappings.every(isMapping)) this.refuse(offset, 'not valid YAML: << takes a mapping, or a list of them');
    return mappings.reverse().flatMap((mapping) => Object.entries(mapping));
  }

  private expand(name: string, offset: number, depth: number): unknown {
    const anchored = this.anchors.get(name);
    if (!anchored)
      this.refuse(offset, 'not valid YAML: an alias has no anchor before it; quote text that starts with *');
    this.size += anchored.size;
    this.aliased.values += anchored.size;
    this.deepest = Math.max(this.deepest, depth + anchored.height);
    if (this.deepest > DEEPEST_NESTING) this.refuse(offset, TOO_DEEP);
    if (this.aliased.values > MOST_ALIASED_VALUES) {
      this.refuse(offset, `aliases expand to over ${MOST_ALIASED_VALUES} values; split the file`);
    }
    return anchored.value;
  }
}
