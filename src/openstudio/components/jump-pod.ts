import type { Construct } from 'constructs';
import * as z from 'zod';
import { labelValue, positiveQuantity, text, wholeNumber } from '../../props/fields.js';
import type { Input } from '../../props/validate.js';
import { AutoscaledDeployment } from '../../workload/autoscaled-deployment.js';
import { componentProps, componentSettings } from '../component.js';
import { WORKLOAD_NAMES } from '../contract.js';
import { serverImage } from '../images.js';
import type { Installation } from '../installation.js';
import { sharedMount, sharedVolume } from './app-container.js';

export const jumpPodSettings = componentSettings.extend({
  /** @default its name */
  appLabel: labelValue.optional(),
  /** @default 1 */
  replicas: wholeNumber(0).optional(),
  /** @default sleeps */
  command: z.array(text).min(1).optional(),
  /** @default no cap on `/outputs` */
  outputsSizeLimit: positiveQuantity.optional(),
  /** @default false */
  colocateWithWeb: z.boolean().optional(),
});

interface JumpPodProps extends Input<typeof jumpPodSettings> {
  readonly sharedClaimName: string;
  readonly web: AutoscaledDeployment;
}

/** An idle server image, for submitting studies from inside the cluster. */
export function addJumpPod(scope: Construct, installation: Installation, props: JumpPodProps): void {
  const besideWeb = { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: props.web.selector } };
  const outputs = { name: 'output-volume', emptyDir: { sizeLimit: props.outputsSizeLimit } };
  new AutoscaledDeployment(scope, 'JumpPod', {
    ...componentProps(installation, props, {
      name: WORKLOAD_NAMES.jumpPod,
      appLabel: props.appLabel,
      requests: { cpu: '500m', memory: '1Gi' },
      affinity: props.colocateWithWeb
        ? { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [besideWeb] } }
        : undefined,
      volumes: [sharedVolume(props.sharedClaimName), outputs],
      container: {
        name: 'jump-pod',
        image: serverImage(installation),
        command: props.command ?? ['/bin/sh', '-c', 'sleep infinity'],
        volumeMounts: [sharedMount, { name: outputs.name, mountPath: '/outputs' }],
      },
    }),
    replicas: props.replicas ?? 1,
  });
}
