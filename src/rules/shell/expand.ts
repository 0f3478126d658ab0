import type { HereDocBody, Word, WordPart } from 'unbash';

/** Stands for a word that is known only at run time. */
export const UNKNOWN = '$UNKNOWN';

// A script could otherwise double a variable on every line.
const LONGEST_VALUE = 4096;
const LONGEST_WORD = 2 ** 20;

/** An array, and `@`, hold several values. */
export type Variables = Map<string, readonly string[]>;

/** The words that a shell makes of one. What it alone can know keeps a dollar sign. */
export function expand(word: Pick<Word, 'value' | 'parts'>, variables: Variables): string[] {
  const parts = word.parts ?? [];
  const [only] = parts.length === 1 ? parts : [];
  const isQuoted = only?.type === 'DoubleQuoted';
  const [inner, ...more] = isQuoted ? only.parts : only ? [only] : [];
  const values = inner && more.length === 0 ? valuesOf(inner, variables) : undefined;
  if (!values) return [textOf(word, variables)];
  return isQuoted ? [...values] : values.flatMap((value) => value.split(/\s+/)).filter(Boolean);
}

/** As in an assignment or a here-document, where nothing is split. */
export function textOf(word: Pick<Word, 'value' | 'parts'> | HereDocBody, variables: Variables): string {
  if (!word.parts) return 'value' in word ? word.value : word.text;
  return joined(word.parts, variables);
}

export function assign(variables: Variables, name: string, values: readonly string[]): void {
  const length = values.reduce((sum, value) => sum + value.length + 1, 0);
  variables.set(name, length > LONGEST_VALUE ? [UNKNOWN] : values);
}

function joined(parts: readonly WordPart[], variables: Variables): string {
  const texts = parts.map((part) => textOfPart(part, variables));
  return texts.reduce((sum, { length }) => sum + length, 0) > LONGEST_WORD ? UNKNOWN : texts.join('');
}

function textOfPart(part: WordPart, variables: Variables): string {
  if ('value' in part) return part.value;
  if (part.type === 'DoubleQuoted' || part.type === 'LocaleString') return joined(part.parts, variables);
  // Braces around JSON, or for xargs.
  if (part.type === 'BraceExpansion') return part.text;
  return valuesOf(part, variables)?.join(' ') ?? UNKNOWN;
}

/** Undefined for anything but a variable, or a command whose output is known. */
function valuesOf(part: WordPart, variables: Variables): readonly string[] | undefined {
  if (part.type === 'SimpleExpansion') return variables.get(part.text.slice(1)) ?? [part.text];
  if (part.type === 'CommandExpansion') return variables.get(part.text);
  if (part.type !== 'ParameterExpansion') return undefined;
  const { parameter, operation, prefix, index } = part;
  const values = variables.get(parameter);
  const isDefault = operation?.type === 'Default' && !operation.operator.endsWith('+');
  if (prefix || (operation && !isDefault) || (index && !/^[@*]$/.test(index.text))) return [UNKNOWN];
  const hasFallback = isDefault && !operation.operator.endsWith('?');
  return values ?? [hasFallback ? textOf(operation.operand, variables) : `$${parameter}`];
}
