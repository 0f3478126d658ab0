import * as z from 'zod';
import { wholeNumber, word } from '../../props/fields.js';
import type { Input } from '../../props/validate.js';

const id = wholeNumber(0);

const shared = {
  runAsUser: id.optional(),
  runAsGroup: id.optional(),
  runAsNonRoot: z.boolean().optional(),
  seccompProfile: z
    .discriminatedUnion('type', [
      z.strictObject({ type: z.enum(['RuntimeDefault', 'Unconfined']) }),
      z.strictObject({ type: z.literal('Localhost'), localhostProfile: word }),
    ])
    .optional(),
};

export const containerSecurityContext = z.strictObject({
  ...shared,
  allowPrivilegeEscalation: z.boolean().optional(),
  capabilities: z.strictObject({ add: z.array(word).optional(), drop: z.array(word).optional() }).optional(),
  privileged: z.boolean().optional(),
  readOnlyRootFilesystem: z.boolean().optional(),
});

export const podSecurityContext = z.strictObject({
  ...shared,
  fsGroup: id.optional(),
  fsGroupChangePolicy: z.enum(['Always', 'OnRootMismatch']).optional(),
  supplementalGroups: z.array(id).optional(),
  sysctls: z.array(z.strictObject({ name: word, value: z.string() })).optional(),
});

export type ContainerSecurityContext = Input<typeof containerSecurityContext>;
export type PodSecurityContext = Input<typeof podSecurityContext>;
