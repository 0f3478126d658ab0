import * as z from 'zod';
import { word } from '../../props/fields.js';
import { kubernetesObject } from './kubernetes-schema.js';

export type { PodSecurityContext, SecurityContext as ContainerSecurityContext } from '../../../imports/pod.js';

const profile = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['RuntimeDefault', 'Unconfined']) }),
  z.strictObject({ type: z.literal('Localhost'), localhostProfile: word }),
]);

const profiles = { seccompProfile: profile, appArmorProfile: profile };

export const containerSecurityContext = kubernetesObject('SecurityContext', {
  ...profiles,
  capabilities: { add: z.array(word), drop: z.array(word) },
});

export const podSecurityContext = kubernetesObject('PodSecurityContext', { ...profiles, sysctls: { name: word } });
