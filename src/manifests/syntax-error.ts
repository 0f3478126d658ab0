import type { YAMLException } from 'js-yaml';
import { lineBreaksIn } from './split-documents.js';

export const TEMPLATE = 'this looks like a template; fill it in or render it first';

/** These derail the parser some lines before or after their own. */
const STRAY_LINES = [
  [/^(<{7}|={7}|>{7})( |$)/m, 'a merge conflict was left in the file'],
  [/^```/m, 'a Markdown code fence was copied with it; remove the ``` lines'],
  [/^(\{\{|\{%)/m, TEMPLATE],
] as const;

/**
 * The line, counted from 0, and the likely cause, in words that quote none of the text.
 * @param openedAt the line of the value that was being read
 */
export function explain({ reason, mark }: YAMLException, source: string, openedAt: number): [number, string] {
  for (const [pattern, cause] of STRAY_LINES) {
    const stray = source.search(pattern);
    if (stray !== -1) return [lineBreaksIn(source.slice(0, stray)), `not valid YAML: ${cause}`];
  }
  const line = reason.startsWith('unexpected end of') ? openedAt : mark.line;
  return [line, `not valid YAML: ${causeOf(reason, source.split('\n', line + 1)[line] ?? '')}`];
}

function causeOf(reason: string, line: string): string {
  if (/\{\{|\{%/.test(line)) return TEMPLATE;
  if (/[\u00a0\u201c\u201d]/.test(line)) return 'the line has a no-break space or a curly quote; retype it';
  if (reason.startsWith('unidentified alias')) return 'an alias has no anchor before it; quote text that starts with *';
  // The parser quotes the text after one of these.
  return reason.replace(/(: | "| !<).*/s, '');
}
