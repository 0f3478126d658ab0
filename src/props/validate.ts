import type * as z from 'zod';
import { InputError } from '../manifests/input-error.js';
import {
  type Path,
  type PropsProblem,
  problemsOf,
  prototypeKeys,
  whatIsAllowed,
  withoutConstructInternals,
} from './problems.js';

export { fieldName } from './problems.js';

export class PropsError extends InputError {
  constructor(
    subject: string,
    readonly problems: readonly PropsProblem[],
  ) {
    super(`invalid props for ${subject}:${problems.map(({ field, message }) => `\n  ${field}: ${message}`).join('')}`);
  }
}

/** The parsed props, or a PropsError giving each bad field, its value and what is allowed. */
export function validate<Schema extends z.ZodType>(subject: string, schema: Schema, props: unknown): z.output<Schema> {
  // Compiling a schema costs more than the few parses that it would speed up.
  const result = schema.safeParse(props, { error: whatIsAllowed, reportInput: true, jitless: true });
  const found = result.error?.issues.flatMap((issue) => problemsOf(issue, [], props)) ?? prototypeKeys(props, []);
  const problems = withoutConstructInternals(found);
  if (result.success && problems.length === 0) return result.data;
  throw new PropsError(subject, problems);
}

/** Reports a field from a refinement. The message says what is allowed, or how to fix it. */
export function refuse(context: z.RefinementCtx, path: Path, message: string): void {
  context.addIssue({ code: 'custom', path: [...path], message });
}

/** A refinement for objects that take one of several keys, as Kubernetes' own unions do. */
export function exactlyOneOf<Key extends string>(...keys: readonly Key[]) {
  return (value: Partial<Record<Key, unknown>>, context: z.RefinementCtx): void => {
    if (keys.filter((key) => value[key] !== undefined).length === 1) return;
    refuse(context, [], `expected exactly one of ${keys.join(', ')}`);
  };
}

/** Refuses each item whose key an earlier item already has. Items without a key are let through. */
export function refuseRepeats(context: z.RefinementCtx, items: readonly (readonly [key: unknown, path: Path])[]): void {
  const seen = new Set<unknown>();
  for (const [key, path] of items) {
    if (key !== undefined && seen.has(key)) refuse(context, path, 'which is already in use; each must be different');
    seen.add(key);
  }
}
