import * as z from 'zod';
import { annotations, dnsLabel, imageName, labels, objectName, pullPolicy } from '../props/fields.js';
import { type Input, refuse } from '../props/validate.js';
import type { DeploymentSettings } from '../workload/deployment-props.js';
import type { ContainerProps } from '../workload/pod/container.js';
import { env } from '../workload/pod/env.js';
import { requested, resources } from '../workload/pod/resources.js';
import { affinity, tolerations } from '../workload/pod/scheduling.js';
import type { ParsedAutoscaling } from '../workload/scaling/autoscaling.js';
import { mustBeRequested, neededRequests } from '../workload/scaling/metric-inputs.js';
import { mirroredImage } from './images.js';
import { type Installation, metadataFor } from './installation.js';

/** What can be set on each workload of an installation. */
export const componentSettings = z.strictObject({
  /**
   * Of the Deployment, and its `app` label. Changing it on a live installation replaces the workload.
   * @default the Helm chart's
   */
  name: dnsLabel.optional(),
  /** @default the Helm chart's */
  containerName: dnsLabel.optional(),
  /** @default the standard image, at `version` for the app's own */
  image: imageName.optional(),
  /** @default 'IfNotPresent' */
  imagePullPolicy: pullPolicy.optional(),
  /** CPU and memory keep their default requests unless given here, as a request or a limit. */
  resources: resources.optional(),
  /** Added to the variables the app needs, replacing any of the same name. */
  env: env.optional(),
  /** For the Deployment. */
  annotations: annotations.optional(),
  podLabels: labels.optional(),
  podAnnotations: annotations.optional(),
  /** @default in an OpenStudioServer, 'low-priority' for workers and 'high-priority' for the rest */
  priorityClassName: objectName.optional(),
  nodeSelector: labels.optional(),
  /** A node affinity here replaces the one from `nodeGroups`. */
  affinity: affinity.optional(),
  tolerations: tolerations.optional(),
});

export interface ComponentSettings extends Input<typeof componentSettings> {}

/** A request left out gets its default, so only a stated 0 can leave the autoscaler without one. */
export function checkMeasuredRequests(
  { resources }: z.output<typeof componentSettings>,
  autoscaling: ParsedAutoscaling,
  context: z.RefinementCtx,
): void {
  for (const resource of neededRequests(autoscaling).filter((it) => requested(resources, it)?.value === '0')) {
    const side = resources?.requests?.[resource] ? 'requests' : 'limits';
    refuse(context, ['resources', side, resource], mustBeRequested(resource));
  }
}

export interface Requests {
  readonly cpu: string;
  readonly memory: string;
}

/** A workload as it is before the user's settings. */
interface Component extends Omit<DeploymentSettings, 'containers' | 'name'> {
  readonly name: string;
  /** @default the Deployment's name */
  readonly appLabel?: string;
  readonly nodeGroup?: 'web' | 'worker';
  readonly requests: Requests;
  readonly container: ContainerProps;
}

/** Props for an AutoscaledDeployment, all but the owner of its count. */
export function componentProps(
  installation: Installation,
  settings: ComponentSettings,
  component: Component,
): DeploymentSettings {
  const { appLabel, nodeGroup = 'web', requests, container, ...deployment } = component;
  const name = settings.name ?? component.name;
  const nodeAffinity = nodeGroupAffinity(installation.nodeGroups, nodeGroup);
  return {
    strategy: { type: 'Recreate' },
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    ...deployment,
    ...metadataFor(installation, name),
    annotations: { ...settings.annotations, ...component.annotations },
    selector: { app: appLabel ?? name, release: installation.releaseName },
    podLabels: settings.podLabels,
    podAnnotations: unlessEmpty({ ...component.podAnnotations, ...settings.podAnnotations }),
    priorityClassName: settings.priorityClassName,
    nodeSelector: settings.nodeSelector,
    affinity: unlessEmpty({ ...(nodeAffinity && { nodeAffinity }), ...component.affinity, ...settings.affinity }),
    tolerations: settings.tolerations,
    imagePullSecrets: installation.imagePullSecrets,
    containers: [
      {
        ...container,
        name: settings.containerName ?? container.name,
        image: mirroredImage(installation.imageMirror, settings.image, container.image),
        imagePullPolicy: settings.imagePullPolicy ?? 'IfNotPresent',
        env: unlessEmpty({ ...container.env, ...settings.env }),
        resources: withDefaultRequests(settings.resources, requests),
      },
    ],
  };
}

/** A default request is not added beside a limit, which it could exceed; Kubernetes then requests the limit. */
export function withDefaultRequests(given: ComponentSettings['resources'], defaults: Requests) {
  const missing = Object.entries(defaults).filter(([resource]) => requested(given, resource) === undefined);
  return { ...given, requests: { ...Object.fromEntries(missing), ...given?.requests } };
}

function nodeGroupAffinity(groups: Installation['nodeGroups'], group: 'web' | 'worker') {
  if (!groups) return undefined;
  const key = groups.labelKey ?? 'nodegroup';
  const term = { matchExpressions: [{ key, operator: 'In', values: [groups[group] ?? `${group}-group`] }] } as const;
  return groups.mode === 'preferred'
    ? { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, preference: term }] }
    : { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [term] } };
}

function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}
