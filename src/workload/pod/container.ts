import * as z from 'zod';
import type * as kubernetes from '../../../imports/pod.js';
import { absolutePath, dnsLabel, imageName, objectName, port, portName, word } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { exactlyOneOf, refuse, refuseRepeats } from '../../props/validate.js';
import { type Env, env, toEnvVars } from './env.js';
import { kubernetesFields, kubernetesObject } from './kubernetes-schema.js';
import { lifecycle, probe, readinessProbe } from './probe.js';
import { type Resources, resources, toResources } from './resources.js';
import { containerSecurityContext } from './security-context.js';

export type { VolumeMount } from '../../../imports/pod.js';

/** A container, with every field that Kubernetes has. What is left out is left to the cluster. */
export interface ContainerProps extends Omit<kubernetes.Container, 'env' | 'resources' | 'restartPolicy'> {
  /**
   * Environment variables by name, in order. Text reaches the container exactly as written.
   * @default none
   */
  readonly env?: Env;
  /**
   * How much CPU and memory it gets.
   * @default none set aside, and no limit
   */
  readonly resources?: Resources;
  /**
   * `'Always'` makes an init container a sidecar: it starts before the other containers, runs beside them, and stops
   * after them. That needs Kubernetes 1.29; any other use needs its feature `ContainerRestartRules`.
   * @default an init container runs once; any other is restarted whenever it ends
   */
  readonly restartPolicy?: 'Always' | 'OnFailure' | 'Never';
}

/** A container that runs to its end before the others start, or a sidecar. Only a sidecar takes probes and hooks. */
export interface InitContainerProps extends ContainerProps {}

export const volumeMount = kubernetesObject('VolumeMount', { name: dnsLabel, mountPath: absolutePath });

const volumeMounts = z.array(volumeMount).superRefine((mounts, context) =>
  refuseRepeats(
    context,
    mounts.map(({ mountPath }, index) => [mountPath, [index, 'mountPath']]),
  ),
);

const envFrom = kubernetesObject('EnvFromSource', {
  prefix: word,
  secretRef: { name: objectName },
  configMapRef: { name: objectName },
}).superRefine(exactlyOneOf('secretRef', 'configMapRef'));

const ports = z
  .array(kubernetesObject('ContainerPort', { name: portName, containerPort: port, hostPort: port }))
  .superRefine((ports, context) =>
    refuseRepeats(
      context,
      ports.flatMap(({ name, containerPort, protocol = 'TCP' }, index) => [
        [name, [index, 'name']],
        [`${containerPort}/${protocol}`, [index, 'containerPort']],
      ]),
    ),
  );

export const container = schemaOf<ContainerProps>()({
  ...kubernetesFields('Container', {
    name: dnsLabel,
    image: imageName,
    workingDir: absolutePath,
    envFrom: z.array(envFrom),
    ports,
    volumeMounts,
    volumeDevices: { name: dnsLabel, devicePath: absolutePath },
    securityContext: containerSecurityContext,
    startupProbe: probe,
    readinessProbe,
    livenessProbe: probe,
    lifecycle,
  }),
  env: env.optional(),
  resources: resources.optional(),
  restartPolicy: z.enum(['Always', 'OnFailure', 'Never']).optional(),
});

export const initContainer = container.superRefine((parsed, context) => {
  if (parsed.restartPolicy === 'Always') return;
  for (const key of ['startupProbe', 'readinessProbe', 'livenessProbe', 'lifecycle'] as const) {
    if (parsed[key]) refuse(context, [key], "which only a sidecar takes; add restartPolicy: 'Always', or remove it");
  }
});

export function toContainer(parsed: z.output<typeof container>): kubernetes.Container {
  return {
    ...parsed,
    env: parsed.env && toEnvVars(parsed.env, parsed.envFrom !== undefined),
    resources: parsed.resources && toResources(parsed.resources),
  };
}
