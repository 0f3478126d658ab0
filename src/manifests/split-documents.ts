const STARTS_AS_JSON = /^\s*\{\s*"/;
// Strings are matched too, so that braces in them are passed over.
const STRING_OR_NEXT_OBJECT = /"[^"\\]*(?:\\.[^"\\]*)*"?|\}\s*(?=\{)|\n(?=---\s)/g;
// A directive such as %YAML belongs to the document after it.
const BEFORE_SEPARATOR = /\n(?=---(?:\s|$))(?<!(?:^|\n)%.*\n)/g;
// Joining files that Windows saved leaves one at the start of each.
const INNER_BYTE_ORDER_MARK = /\ufeff(?<=^---.*\n.)/gm;

/** As kubectl does before it parses: at each `---`, and between JSON objects that follow one another. */
export function* splitDocuments(written: string): Generator<{ source: string; firstLine: number }> {
  const text = written.replace(/\r\n?/g, '\n').replace(INNER_BYTE_ORDER_MARK, '');
  let start = 0;
  let firstLine = 1;
  for (const { 0: matched, index } of text.matchAll(
    STARTS_AS_JSON.test(text) ? STRING_OR_NEXT_OBJECT : BEFORE_SEPARATOR,
  )) {
    if (matched.startsWith('"')) continue;
    const source = text.slice(start, index + matched.length);
    yield { source, firstLine };
    start += source.length;
    firstLine += lineBreaksIn(source);
  }
  yield { source: text.slice(start), firstLine };
}

export function lineBreaksIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
