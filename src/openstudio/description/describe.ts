import * as z from 'zod';
import { validate } from '../../props/validate.js';
import { checkNames } from './check-names.js';
import type { Description } from './parts.js';

/** The description of these props, once they and the names that follow from them are found sound. */
export function described(subject: string, schema: z.ZodType, props: unknown, describe: () => Description) {
  validate(subject, schema, props);
  const description = describe();
  const soundNames = z.unknown().superRefine((_, context) => checkNames(description, props, context));
  validate(subject, soundNames, props);
  return description;
}
