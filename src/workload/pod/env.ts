import type { k8s } from 'cdk8s-plus-28';
import * as z from 'zod';
import { keyReference, matching, text, word } from '../../props/fields.js';
import type { Input } from '../../props/validate.js';
import { exactlyOneOf } from '../../props/validate.js';

const optionalKeyReference = keyReference.extend({ optional: z.boolean().optional() });

const source = z
  .strictObject({
    secretKeyRef: optionalKeyReference.optional(),
    configMapKeyRef: optionalKeyReference.optional(),
    fieldRef: z.strictObject({ fieldPath: word }).optional(),
    /** Text in which Kubernetes replaces `$(NAME)` by a variable listed earlier. */
    expand: text.optional(),
  })
  .superRefine(exactlyOneOf('secretKeyRef', 'configMapKeyRef', 'fieldRef', 'expand'));

export const env = z.record(
  matching('[-._A-Za-z][-.\\w]*', "a variable name of letters, digits, '_', '-' and '.', not starting with a digit"),
  z.union([text, source]),
);

// The kubelet adds variables of these shapes for the namespace's Services.
const SERVICE_LINK = /_(SERVICE_HOST|PORT)(_|$)/;

export function toEnvVars(variables: z.output<typeof env>, hasEnvFrom: boolean): k8s.EnvVar[] {
  const mayBeDefined = (name: string) => hasEnvFrom || Object.hasOwn(variables, name) || SERVICE_LINK.test(name);
  return Object.entries(variables).map(([name, value]) => {
    if (typeof value === 'string') return { name, value: literal(value, mayBeDefined) };
    const { expand, fieldRef, ...references } = value;
    if (expand !== undefined) return { name, value: expand };
    // The server fills in the version; as the reference is atomic, leaving it out would make every apply a change.
    return { name, valueFrom: { ...references, fieldRef: fieldRef && { apiVersion: 'v1', ...fieldRef } } };
  });
}

/** The kubelet rewrites `$$` and `$(NAME)` of a defined variable. Only a value that it would change is escaped. */
function literal(value: string, mayBeDefined: (name: string) => boolean): string {
  const references = [...value.matchAll(/\$\(([^)$]*)\)/g)];
  const wouldChange = value.includes('$$') || references.some(([, name = '']) => mayBeDefined(name));
  return wouldChange ? value.replaceAll('$', () => '$$') : value;
}

export type Env = Input<typeof env>;
