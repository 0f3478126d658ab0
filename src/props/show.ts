import { inspect } from 'node:util';
import { Construct } from 'constructs';

// The login of a URL, or of user:password@host. An image's digest is none.
const LOGIN = /(?<=:\/\/)\S*@|(?<![^\s/])(?!\S*:\/\/)[^\s/:@]*:\S*@(?!sha\d)/g;
const LONGEST_SHOWN = 100;

/** A value as an error quotes it: short, and without a password. */
export function show(value: unknown): string {
  if (value === undefined) return 'nothing';
  const limits = { depth: 1, maxArrayLength: 5, maxStringLength: LONGEST_SHOWN, breakLength: Number.POSITIVE_INFINITY };
  return inspect(withoutSecrets(value, limits.depth), limits);
}

function withoutSecrets(value: unknown, depth: number): unknown {
  if (typeof value === 'string') return value.slice(0, 20 * LONGEST_SHOWN).replace(LOGIN, '***@');
  // A construct's fields tell the user nothing, and a Secret's hold its values.
  if (Construct.isConstruct(value)) return { [inspect.custom]: () => `the construct ${value.node.path}` };
  if (depth < 0 || typeof value !== 'object' || value === null) return value;
  const shown = (item: unknown) => withoutSecrets(item, depth - 1);
  if (Array.isArray(value)) return value.map(shown);
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, shown(item)]));
}
