import type { YAMLException } from 'js-yaml';

// Deeper than any list is nested.
const FAR_RIGHT = ' '.repeat(1000);

/**
 * kubectl and Helm read a few things that the YAML standard forbids. Where js-yaml has stopped at one, this gives the
 * text with its standard spelling, on the same lines.
 */
export function respell(source: string, { reason, mark: { position } }: YAMLException): string | undefined {
  const [before, rest] = [source.slice(0, position), source.slice(position)];
  // "it\'s"
  if (reason === 'unknown escape sequence' && rest.startsWith("'")) return before.slice(0, -1) + rest;

  const indentation = before.slice(before.lastIndexOf('\n') + 1);
  if (indentation.trim() !== '' || indentation.length >= FAR_RIGHT.length) return undefined;
  // Unquoted words in [...] that run on to an unindented line, and a | or > directly below its key.
  const needsIndentation = reason.startsWith('missed comma') || /^[|>][-+\d]* *\n/.test(rest);
  return needsIndentation ? before + FAR_RIGHT + rest : undefined;
}
