import { inspect } from 'node:util';
import type { IConstruct } from 'constructs';
import type * as z from 'zod';
import { InputError } from '../manifests/input-error.js';
import { nearest } from './nearest.js';

/** What a caller may pass for a schema: its input, read-only all the way down. */
export type Input<Schema extends z.ZodType> = DeepReadonly<z.input<Schema>>;

type DeepReadonly<T> = T extends IConstruct | string | number | boolean | null | undefined
  ? T
  : { readonly [Key in keyof T]: DeepReadonly<T[Key]> };

type Path = readonly PropertyKey[];

interface PropsProblem {
  /** Such as `worker.autoscaling.minReplicas`. */
  readonly field: string;
  readonly message: string;
}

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
  if (result.success) return result.data;
  throw new PropsError(
    subject,
    result.error.issues.flatMap((issue) => problemsOf(issue, [], props)),
  );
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

function whatIsAllowed(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case 'invalid_value':
      return `expected ${oneOf(issue.values)}`;
    case 'invalid_union':
      return Array.isArray(issue.options) ? `expected ${oneOf(issue.options)}` : undefined;
    case 'too_small':
      return issue.origin === 'array' ? `expected at least ${issue.minimum} item` : undefined;
    case 'unrecognized_keys':
      return Object.keys((issue.inst as z.ZodObject).shape).join(', ');
    default:
      return undefined;
  }
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  object: 'an object',
  record: 'an object',
  array: 'a list',
  boolean: 'true or false',
};

function problemsOf(issue: z.core.$ZodIssue, parent: Path, props: unknown): PropsProblem[] {
  const path = [...parent, ...issue.path];
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => {
      const meant = nearest(key, issue.message.split(', '));
      const hint = meant === undefined ? '' : `did you mean ${meant}? `;
      return problem([...path, key], props, `but there is no such prop; ${hint}allowed here: ${issue.message}`);
    });
  }
  if (issue.code === 'invalid_key') {
    return [{ field: fieldName(path), message: `got the key ${show(path.at(-1))}, ${issue.issues[0]?.message}` }];
  }
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    // The arm whose type fits is the one the caller meant.
    const meant = issue.errors.find((arm) => !arm.some(({ code, path }) => isMismatch(code) && path.length === 0));
    if (meant) return meant.flatMap((inner) => problemsOf(inner, path, props));
    const allowed = issue.errors.map(([first]) => first?.message.replace('expected ', ''));
    return [problem(path, props, `expected ${[...new Set(allowed)].join(', or ')}`)];
  }
  return [problem(path, props, issue.message)];
}

function isMismatch(code: string | undefined): boolean {
  return code === 'invalid_type' || code === 'invalid_value';
}

function problem(path: Path, props: unknown, allowed: string): PropsProblem {
  const value = path.reduce<unknown>((parent, key) => Reflect.get(Object(parent), key), props);
  return { field: fieldName(path), message: `got ${show(value)}, ${allowed}` };
}

export function fieldName(path: Path): string {
  const steps = path.map((key) => (/^[a-z_]\w*$/i.test(String(key)) ? `.${String(key)}` : `[${show(key)}]`));
  return steps.join('').replace(/^\./, '') || 'props';
}

function oneOf(values: readonly unknown[]): string {
  return values.length === 1 ? show(values[0]) : `one of ${values.map(show).join(', ')}`;
}

function show(value: unknown): string {
  if (value === undefined) return 'nothing';
  return inspect(value, { depth: 1, maxArrayLength: 5, maxStringLength: 100, breakLength: Number.POSITIVE_INFINITY });
}
