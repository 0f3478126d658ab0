import type { State } from 'js-yaml';
import { type AliasBudget, DEEPEST_NESTING, MOST_VALUES, type Size, sizeOf, TOO_DEEP } from './limits.js';
import { isMapping } from './object.js';
import { MERGE_TAG } from './scalar.js';

/** Lines are counted from 0, within the document. */
export type Refuse = (line: number, problem: string) => never;

interface OpenNode {
  readonly line: number;
  hasChildren?: true;
  keyLines?: Map<string, number>;
  awaitsMerge?: boolean;
  /** What `<<` has brought in, and no later key has replaced. */
  merged?: Map<string, unknown>;
}

const COLON = /[ \t]*:/y;
// Text pasted from a web page has these, and YAML then sees no key, or another one.
const NO_BREAK_SPACE = /(?:[-\w./]+:|-)?\u00a0/y;
const KEY_IS_NO_TEXT = 'not valid YAML: a key must be text; if this is a {{ template }}, fill it in or render it';

/** Follows js-yaml through one document: notes the line of each key, and stops it at the limits. */
export class NodeListener {
  readonly keyLines = new Map<unknown, Map<string, number>>();
  private readonly sizes = new Map<unknown, Size>();
  private readonly path: OpenNode[] = [];
  private count = 0;

  constructor(
    private readonly refuse: Refuse,
    private readonly aliases: AliasBudget,
  ) {}

  get openedAt(): number {
    return this.path.at(-1)?.line ?? 0;
  }

  open(state: State): void {
    const { line } = state;
    // js-yaml opens a value twice where it could have been a key, so the exact depth is judged on closing.
    if (this.path.push({ line }) > DEEPEST_NESTING + 3) this.refuse(line, TOO_DEEP);
    if (++this.count > MOST_VALUES) this.refuse(line, `a document has over ${MOST_VALUES} values; split it with ---`);
    if (isAt(NO_BREAK_SPACE, state)) this.refuse(line, 'a no-break space stands by the key; type an ordinary space');
  }

  close(state: State): void {
    const node = this.path.pop();
    if (!node) return;
    if (state.kind === null && state.result !== null && !node.hasChildren) this.closeAlias(node, state.result);
    else if (isCollection(state.result) && !this.sizes.has(state.result)) this.closeCollection(node, state.result);

    const parent = this.path.at(-1);
    if (!parent) return;
    parent.hasChildren = true;
    if (isAt(COLON, state)) this.closeKey(parent, state);
    else if (parent.awaitsMerge) noteMerge(parent, state.result);
  }

  private closeAlias({ line }: OpenNode, value: unknown): void {
    if (isCollection(value) && !this.sizes.has(value)) this.refuse(line, 'not valid YAML: an anchor contains itself');
    this.aliases.spend(sizeOf(value, this.sizes));
    if (this.aliases.problem) this.refuse(line, this.aliases.problem);
  }

  private closeCollection({ line, keyLines, merged }: OpenNode, collection: object): void {
    // What js-yaml makes of the inner braces of {{ name }}.
    if (Object.hasOwn(collection, '[object Object]')) this.refuse(line, KEY_IS_NO_TEXT);
    // To Go's parser, unlike the standard, a merged key wins over an earlier one.
    for (const [key, value] of merged ?? []) Object.defineProperty(collection, key, { value });
    if (keyLines) this.keyLines.set(collection, keyLines);
    const size = sizeOf(collection, this.sizes);
    if (size.height > DEEPEST_NESTING + 1) this.refuse(line, TOO_DEEP);
    this.sizes.set(collection, size);
  }

  private closeKey(mapping: OpenNode, { result, line, tag }: State): void {
    if (isCollection(result)) this.refuse(line, KEY_IS_NO_TEXT);
    mapping.keyLines ??= new Map();
    mapping.keyLines.set(String(result), line);
    mapping.merged?.delete(String(result));
    mapping.awaitsMerge = tag === MERGE_TAG;
  }
}

function noteMerge(mapping: OpenNode, sources: unknown): void {
  mapping.awaitsMerge = false;
  mapping.merged ??= new Map();
  for (const source of [sources].flat().filter(isMapping).reverse()) {
    for (const [key, value] of Object.entries(source)) mapping.merged.set(key, value);
  }
}

function isCollection(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isAt(pattern: RegExp, { input, position }: State): boolean {
  pattern.lastIndex = position;
  return pattern.test(input);
}
