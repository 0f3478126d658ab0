/** Of the key `<<`. */
export const MERGE_TAG = 'tag:yaml.org,2002:merge';

const WORDS = new Map<string, unknown>([
  ...['y', 'Y', 'yes', 'Yes', 'YES', 'on', 'On', 'ON', 'true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['n', 'N', 'no', 'No', 'NO', 'off', 'Off', 'OFF', 'false', 'False', 'FALSE'].map((word) => [word, false] as const),
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
]);

const WHOLE_NUMBER = /^([+-]?)(0b[01]+|0o?[0-7]+|0x[\da-f]+)$/i;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
// Go's parser has one more spelling of a number than anyone writes on purpose.
const SIGNED_BINARY = /^0_*b_*[-+]/;

/**
 * What kubectl and Helm make of unquoted text: YAML 1.1's booleans, and Go's numbers once underscores are dropped.
 * Dates and times stay text.
 */
export function readPlainScalar(text: string): unknown {
  if (WORDS.has(text)) return WORDS.get(text);
  if (!/^[-+.\d]/.test(text)) return text;
  const digits = text.replaceAll('_', '');
  const [, sign, whole] = WHOLE_NUMBER.exec(digits) ?? [];
  if (whole) return (sign === '-' ? -1 : 1) * Number(whole.replace(/^0(?=\d)/, '0o'));
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}

/** Whether kubectl would take this text for something else, were it not quoted. */
export function needsQuotes(text: string): boolean {
  return text === '<<' || readPlainScalar(text) !== text || SIGNED_BINARY.test(text);
}
