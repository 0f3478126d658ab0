import type { IServiceAccount } from 'cdk8s-plus-28';
import { Construct } from 'constructs';
import * as z from 'zod';
import type * as kubernetes from '../../../imports/pod.js';
import { annotations, dnsLabel, labels, objectName, word } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { refuse, refuseRepeats } from '../../props/validate.js';
import { type ContainerProps, container, type InitContainerProps, initContainer, toContainer } from './container.js';
import { kubernetesFields } from './kubernetes-schema.js';
import { type Resources, resources, toResources } from './resources.js';
import { affinity, tolerations, topologySpreadConstraint } from './scheduling.js';
import { podSecurityContext } from './security-context.js';
import { volume } from './volume.js';

/** A pod, with every field that Kubernetes allows in a Deployment. What is left out is left to the cluster. */
export interface PodProps
  extends Omit<
    kubernetes.PodSpec,
    'containers' | 'initContainers' | 'serviceAccount' | 'imagePullSecrets' | 'resources'
  > {
  /** The programs that run in each pod. At least one. */
  readonly containers: readonly ContainerProps[];
  /**
   * Containers that run first, one after another, and sidecars.
   * @default none
   */
  readonly initContainers?: readonly InitContainerProps[];
  /**
   * Labels for the pods, beside those of the selector.
   * @default none
   */
  readonly podLabels?: Readonly<Record<string, string>>;
  /**
   * Annotations for the pods.
   * @default none
   */
  readonly podAnnotations?: Readonly<Record<string, string>>;
  /**
   * The pods' account, as a cdk8s-plus ServiceAccount. `serviceAccountName` takes a name in its place.
   * @default the namespace's default account
   */
  readonly serviceAccount?: IServiceAccount;
  /**
   * The names of Secrets that hold logins to image registries.
   * @default none
   */
  readonly imagePullSecrets?: readonly string[];
  /**
   * CPU and memory for the pod as a whole. Needs Kubernetes 1.34.
   * @default the sum of its containers'
   */
  readonly resources?: Resources;
  /**
   * A Deployment allows no other value.
   * @default 'Always'
   */
  readonly restartPolicy?: 'Always';
}

const serviceAccount = z.custom<IServiceAccount>(
  (value) => Construct.isConstruct(value) && 'kind' in value && value.kind === 'ServiceAccount',
  'expected a cdk8s-plus ServiceAccount, or ServiceAccount.fromServiceAccountName(...)',
);

export const pod = schemaOf<PodProps>()({
  ...kubernetesFields('PodSpec', {
    volumes: z.array(volume),
    securityContext: podSecurityContext,
    serviceAccountName: objectName,
    priorityClassName: objectName,
    priority: z.int32(),
    runtimeClassName: objectName,
    nodeSelector: labels,
    affinity,
    tolerations,
    topologySpreadConstraints: z.array(topologySpreadConstraint),
    hostname: dnsLabel,
    subdomain: dnsLabel,
    hostAliases: { ip: word, hostnames: z.array(objectName) },
  }),
  containers: z.array(container).min(1),
  initContainers: z.array(initContainer).optional(),
  podLabels: labels.optional(),
  podAnnotations: annotations.optional(),
  serviceAccount: serviceAccount.optional(),
  imagePullSecrets: z.array(objectName).optional(),
  resources: resources.optional(),
  restartPolicy: z.literal('Always').optional(),
});

export type ParsedPod = z.output<typeof pod>;

/** Every container, with its place in the props. */
export function containersOf({ containers, initContainers = [] }: ParsedPod) {
  return Object.entries({ containers, initContainers }).flatMap(([list, items]) =>
    items.map((item, index) => ({
      ...item,
      path: [list, index],
      keepsRunning: list === 'containers' || item.restartPolicy === 'Always',
    })),
  );
}

const KUBERNETES_GRACE_PERIOD_SECONDS = 30;

export function checkPod(parsed: ParsedPod, context: z.RefinementCtx): void {
  const { volumes = [], terminationGracePeriodSeconds: grace = KUBERNETES_GRACE_PERIOD_SECONDS } = parsed;
  const containers = containersOf(parsed);
  const volumeNames = volumes.map(({ name }) => name);
  refuseRepeats(
    context,
    containers.map(({ name, path }) => [name, [...path, 'name']]),
  );
  refuseRepeats(
    context,
    volumeNames.map((name, index) => [name, ['volumes', index, 'name']]),
  );
  if (parsed.serviceAccount && parsed.serviceAccountName !== undefined) {
    refuse(context, ['serviceAccountName'], 'but serviceAccount is given too; keep one');
  }
  for (const { volumeMounts = [], volumeDevices = [], lifecycle, path } of containers) {
    for (const [list, uses] of Object.entries({ volumeMounts, volumeDevices })) {
      for (const [index, { name }] of uses.entries()) {
        if (volumeNames.includes(name)) continue;
        const known = volumeNames.join(', ') || 'there are none';
        refuse(context, [...path, list, index, 'name'], `expected the name of one of volumes (${known})`);
      }
    }
    for (const hook of ['postStart', 'preStop'] as const) {
      if ((lifecycle?.[hook]?.sleep?.seconds ?? 0) <= grace) continue;
      const allowed = `expected no more than terminationGracePeriodSeconds (${grace})`;
      refuse(context, [...path, 'lifecycle', hook, 'sleep', 'seconds'], allowed);
    }
  }
}

interface PodTemplate {
  readonly metadata: kubernetes.ObjectMeta;
  readonly spec: kubernetes.PodSpec;
}

/** Plain JSON, for a Manifest. cdk8s-plus's bindings would drop its quantities and its newer fields. */
export function toPodTemplate(parsed: ParsedPod, selector: Readonly<Record<string, string>>): PodTemplate {
  const { containers, initContainers, podLabels, podAnnotations, serviceAccount, imagePullSecrets, ...spec } = parsed;
  return {
    metadata: { labels: { ...podLabels, ...selector }, annotations: podAnnotations },
    spec: {
      ...spec,
      containers: containers.map(toContainer),
      initContainers: initContainers?.map(toContainer),
      serviceAccountName: serviceAccount?.name ?? spec.serviceAccountName,
      imagePullSecrets: imagePullSecrets?.map((name) => ({ name })),
      resources: spec.resources && toResources(spec.resources),
    },
  };
}
