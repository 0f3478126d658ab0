import { Composer, type CST, Lexer, LineCounter, Parser } from 'yaml';
import { InputError } from './input-error.js';
import { DEEPEST_NESTING, type Refuse, TOO_DEEP, ValueBuilder } from './value-builder.js';

const MOST_TOKENS = 4_000_000;

export interface ParsedDocument {
  readonly value: unknown;
  /** Where a mapping of this document starts, or one of its keys. */
  lineOf(mapping: unknown, key?: string): number | undefined;
}

/** YAML or JSON, as kubectl and Helm read it. An error never quotes the text, which may hold secrets. */
export function* parseDocuments(text: string, file: string): Generator<ParsedDocument> {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const lineAt = (offset: number) => lines.linePos(offset).line;
  const refuse: Refuse = (offset, problem) => {
    throw new InputError(`${file}:${lineAt(offset)}: ${problem}`);
  };
  // kubectl takes a lone CR as a line break, and JSON objects one after another, as jq prints them.
  const withLf = text.replace(/\r\n?/g, '\n');
  const source = text.startsWith('{') ? withLf.replaceAll('}\n{', '}\n--- {') : withLf;
  const aliased = { values: 0 };

  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  for (const { errors, contents } of composer.compose(tokensOf(source, lines, refuse))) {
    const [error] = errors;
    if (error) refuse(error.pos[0], `not valid YAML: ${explain(error.message, source, error.pos[0])}`);
    const builder = new ValueBuilder(refuse, aliased);
    yield documentOf(builder.build(contents, 0), builder.offsets, lineAt);
  }
}

function documentOf(value: unknown, offsets: ValueBuilder['offsets'], lineAt: (offset: number) => number) {
  const lineOf = (mapping: unknown, key?: string) => {
    const byKey = offsets.get(mapping);
    const offset = key === undefined ? byKey?.values().next().value : byKey?.get(key);
    return offset === undefined ? undefined : lineAt(offset);
  };
  return { value, lineOf };
}

function explain(message: string, source: string, offset: number): string {
  const line = source.slice(source.lastIndexOf('\n', offset) + 1, offset + 200).split('\n')[0] ?? '';
  if (/^(<{7}|={7}|>{7})/.test(line)) return 'a merge conflict was left in the file';
  if (line.startsWith('```')) return 'a Markdown code fence was copied with it; remove the ``` lines';
  if (line.includes('{{')) return 'this looks like a template; fill it in or render it first';
  if (/[\u00a0\u201c\u201d]/.test(line)) return 'the line has a no-break space or a curly quote; retype it';
  // The parser's messages quote the text after a colon, or after one of these phrases.
  return message.replace(/(: |(?<=escape sequence|character|Unexpected token|directive|tag) ).*/s, '');
}

/** The limits are checked while reading, before the recursive and memory-hungry steps. */
function* tokensOf(source: string, lines: LineCounter, refuse: Refuse): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  let count = 0;
  for (const lexeme of new Lexer().lex(source)) {
    for (const token of parser.next(lexeme)) {
      count = 0;
      yield token;
    }
    if (parser.stack.length > DEEPEST_NESTING + 2) refuse(parser.offset, TOO_DEEP);
    if (++count > MOST_TOKENS) refuse(parser.offset, `a document has over ${MOST_TOKENS} tokens; split it with ---`);
  }
  yield* parser.end();
}
