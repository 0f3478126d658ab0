import type { k8s } from 'cdk8s-plus-28';
import * as z from 'zod';
import {
  absolutePath,
  dnsLabel,
  imageName,
  objectName,
  port,
  portName,
  pullPolicy,
  text,
  word,
} from '../../props/fields.js';
import { exactlyOneOf, type Input, refuseRepeats } from '../../props/validate.js';
import { env, toEnvVars } from './env.js';
import { lifecycle, probe, readinessProbe } from './probe.js';
import { resources } from './resources.js';
import { containerSecurityContext } from './security-context.js';

const sourceReference = z.strictObject({ name: objectName, optional: z.boolean().optional() });

const envFrom = z
  .strictObject({
    prefix: word.optional(),
    secretRef: sourceReference.optional(),
    configMapRef: sourceReference.optional(),
  })
  .superRefine(exactlyOneOf('secretRef', 'configMapRef'));

const containerPort = z.strictObject({
  name: portName.optional(),
  containerPort: port,
  protocol: z.enum(['TCP', 'UDP', 'SCTP']).optional(),
});

const volumeMount = z.strictObject({
  name: dnsLabel,
  mountPath: absolutePath,
  subPath: text.optional(),
  readOnly: z.boolean().optional(),
});

export const initContainer = z.strictObject({
  name: dnsLabel,
  image: imageName,
  imagePullPolicy: pullPolicy.optional(),
  /** As in Kubernetes, `$(NAME)` here and in `args` stands for a variable, and `$$` for `$`. */
  command: z.array(text).optional(),
  args: z.array(text).optional(),
  workingDir: absolutePath.optional(),
  /** Variables by name, in order. A string reaches the container exactly as written. */
  env: env.optional(),
  envFrom: z.array(envFrom).optional(),
  resources: resources.optional(),
  volumeMounts: z
    .array(volumeMount)
    .superRefine((mounts, context) =>
      refuseRepeats(
        context,
        mounts.map(({ mountPath }, index) => [mountPath, [index, 'mountPath']]),
      ),
    )
    .optional(),
  securityContext: containerSecurityContext.optional(),
});

export const container = initContainer.extend({
  ports: z
    .array(containerPort)
    .superRefine((ports, context) =>
      refuseRepeats(
        context,
        ports.flatMap(({ name, containerPort, protocol = 'TCP' }, index) => [
          [name, [index, 'name']],
          [`${containerPort}/${protocol}`, [index, 'containerPort']],
        ]),
      ),
    )
    .optional(),
  startupProbe: probe.optional(),
  readinessProbe: readinessProbe.optional(),
  livenessProbe: probe.optional(),
  lifecycle: lifecycle.optional(),
});

/** A container, in Kubernetes' own terms. What is left out is left to the cluster. */
export interface ContainerProps extends Input<typeof container> {}

export function toContainer(parsed: z.output<typeof container>): k8s.Container {
  return { ...parsed, env: parsed.env && toEnvVars(parsed.env, parsed.envFrom !== undefined) };
}

export type VolumeMount = Input<typeof volumeMount>;
export type InitContainerProps = Input<typeof initContainer>;
