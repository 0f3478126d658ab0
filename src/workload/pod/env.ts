import * as z from 'zod';
import type * as kubernetes from '../../../imports/pod.js';
import { dataKey, dnsLabel, matching, objectName, text } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { exactlyOneOf } from '../../props/validate.js';
import { fieldRef, resourceFieldRef } from './downward-api.js';
import { kubernetesFields } from './kubernetes-schema.js';

/** Where a variable's value comes from. Give exactly one. */
export interface EnvSource extends kubernetes.EnvVarSource {
  /**
   * Text in which Kubernetes replaces `$(NAME)` by a variable listed earlier.
   * @default none
   */
  readonly expand?: string;
}

/** Environment variables by name, in order. Text reaches the container exactly as written. */
export type Env = Readonly<Record<string, string | EnvSource>>;

const keyReference = { name: objectName, key: dataKey };

const source = schemaOf<EnvSource>()({
  ...kubernetesFields('EnvVarSource', {
    secretKeyRef: keyReference,
    configMapKeyRef: keyReference,
    fieldRef,
    resourceFieldRef,
    fileKeyRef: { volumeName: dnsLabel },
  }),
  expand: text.optional(),
}).superRefine(exactlyOneOf('secretKeyRef', 'configMapKeyRef', 'fieldRef', 'expand', 'resourceFieldRef', 'fileKeyRef'));

export const env = z.record(
  matching('[-._A-Za-z][-.\\w]*', "a variable name of letters, digits, '_', '-' and '.', not starting with a digit"),
  z.union([text, source]),
);

// The kubelet adds variables of these shapes for the namespace's Services.
const SERVICE_LINK = /_(SERVICE_HOST|PORT)(_|$)/;

export function toEnvVars(variables: z.output<typeof env>, hasEnvFrom: boolean): kubernetes.EnvVar[] {
  const mayBeDefined = (name: string) => hasEnvFrom || Object.hasOwn(variables, name) || SERVICE_LINK.test(name);
  return Object.entries(variables).map(([name, value]) => {
    if (typeof value === 'string') return { name, value: literal(value, mayBeDefined) };
    const { expand, ...valueFrom } = value;
    return expand === undefined ? { name, valueFrom } : { name, value: expand };
  });
}

/** The kubelet rewrites `$$` and `$(NAME)` of a defined variable. Only a value that it would change is escaped. */
function literal(value: string, mayBeDefined: (name: string) => boolean): string {
  const references = [...value.matchAll(/\$\(([^)$]*)\)/g)];
  const wouldChange = value.includes('$$') || references.some(([, name = '']) => mayBeDefined(name));
  return wouldChange ? value.replaceAll('$', () => '$$') : value;
}
