import type { IServiceAccount, k8s } from 'cdk8s-plus-28';
import { Construct } from 'constructs';
import * as z from 'zod';
import { annotations, labels, objectName, wholeNumber } from '../../props/fields.js';
import { refuse, refuseRepeats } from '../../props/validate.js';
import { container, initContainer, toContainer } from './container.js';
import { affinity, tolerations, topologySpreadConstraint } from './scheduling.js';
import { podSecurityContext } from './security-context.js';
import { volume } from './volume.js';

const serviceAccount = z.custom<IServiceAccount>(
  (value) => Construct.isConstruct(value) && 'kind' in value && value.kind === 'ServiceAccount',
  'expected a cdk8s-plus ServiceAccount, or ServiceAccount.fromServiceAccountName(...)',
);

/** Anything left out is left out of the manifest too, so Kubernetes' own default applies. */
export const pod = z.strictObject({
  containers: z.array(container).min(1),
  initContainers: z.array(initContainer).optional(),
  volumes: z.array(volume).optional(),
  /** Added to the selector's labels. */
  podLabels: labels.optional(),
  podAnnotations: annotations.optional(),
  serviceAccount: serviceAccount.optional(),
  automountServiceAccountToken: z.boolean().optional(),
  enableServiceLinks: z.boolean().optional(),
  /** Names of Secrets. */
  imagePullSecrets: z.array(objectName).optional(),
  securityContext: podSecurityContext.optional(),
  priorityClassName: objectName.optional(),
  terminationGracePeriodSeconds: wholeNumber(0).optional(),
  nodeSelector: labels.optional(),
  affinity: affinity.optional(),
  tolerations: tolerations.optional(),
  topologySpreadConstraints: z.array(topologySpreadConstraint).optional(),
});

type Pod = z.output<typeof pod>;

export function checkPod({ containers, initContainers = [], volumes = [] }: Pod, context: z.RefinementCtx): void {
  const located = Object.entries({ containers, initContainers }).flatMap(([list, items]) =>
    items.map((item, index) => ({ ...item, path: [list, index] })),
  );
  const volumeNames = volumes.map(({ name }) => name);
  refuseRepeats(
    context,
    located.map(({ name, path }) => [name, [...path, 'name']]),
  );
  refuseRepeats(
    context,
    volumeNames.map((name, index) => [name, ['volumes', index, 'name']]),
  );
  for (const { volumeMounts = [], path } of located) {
    for (const [index, { name }] of volumeMounts.entries()) {
      if (volumeNames.includes(name)) continue;
      const known = volumeNames.join(', ') || 'there are none';
      refuse(context, [...path, 'volumeMounts', index, 'name'], `expected the name of one of volumes (${known})`);
    }
  }
}

export function toPodTemplate(parsed: Pod, selector: Readonly<Record<string, string>>): k8s.PodTemplateSpec {
  const { containers, initContainers, podLabels, podAnnotations, serviceAccount, imagePullSecrets, ...spec } = parsed;
  return {
    metadata: { labels: { ...podLabels, ...selector }, annotations: podAnnotations },
    spec: {
      ...spec,
      containers: containers.map(toContainer),
      initContainers: initContainers?.map(toContainer),
      serviceAccountName: serviceAccount?.name,
      imagePullSecrets: imagePullSecrets?.map((name) => ({ name })),
    },
  };
}
