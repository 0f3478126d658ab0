import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import * as z from 'zod';
import { DNS_LABEL } from '../kubernetes/names.js';
import { dnsLabel, labelKey, labelValue, matching, objectName } from '../props/fields.js';
import type { Input } from '../props/validate.js';
import { tolerations } from '../workload/pod/scheduling.js';
import { DEFAULT_NAMESPACE, DEFAULT_RELEASE_NAME, DEFAULT_SECRET_NAME, SECRET_KEYS } from './contract.js';

const DEFAULT_VERSION = '3.11.0';
const LONGEST_HELM_RELEASE_NAME = 53;

/** Settings that every part of one installation shares. */
export const installationSettings = z.strictObject({
  /** @default the chart's, else 'openstudio-server' */
  namespace: dnsLabel.optional(),
  /**
   * The `release` label in every selector. To take over a Helm release, use its name.
   * @default 'openstudio-server'
   */
  releaseName: matching(
    DNS_LABEL,
    'up to 53 lower-case letters, digits and inner dashes',
    LONGEST_HELM_RELEASE_NAME,
  ).optional(),
  /**
   * The tag of the server and Rserve images.
   * @default '3.11.0'
   */
  version: matching('\\w[-\\w.]*', "an image tag in quotes, such as '3.11.0'", 128).optional(),
  /**
   * A registry and path to pull every image from. An image you set that names a registry is used as it is.
   * @default each image's own registry
   */
  imageMirror: matching(
    '[A-Za-z0-9][-A-Za-z0-9.]*(?::\\d+)?(?:/[a-z0-9][-a-z0-9._]*)*/?',
    "a registry and optional path with no scheme, such as 'mirror.example.com/hub'",
  ).optional(),
  /** Names of Secrets, for every pod. */
  imagePullSecrets: z.array(objectName).optional(),
  /** For every pod. A workload's own are added to these. */
  tolerations: tolerations.optional(),
  /**
   * Workers go to one group of nodes, all else to the other.
   * @default any node
   */
  nodeGroups: z
    .strictObject({
      /** @default 'nodegroup' */
      labelKey: labelKey.optional(),
      /** @default 'web-group' */
      web: labelValue.optional(),
      /** @default 'worker-group' */
      worker: labelValue.optional(),
      /** @default 'required' */
      mode: z.enum(['required', 'preferred']).optional(),
    })
    .optional(),
  /** @default 'openstudio-server-credentials' */
  credentialsSecretName: objectName.optional(),
});

export interface InstallationSettings extends Input<typeof installationSettings> {}

export type Installation = ReturnType<typeof installationOf>;

/** The shared settings among a construct's props, with their defaults. */
export function installationOf(scope: Construct, props: InstallationSettings) {
  return {
    namespace: props.namespace ?? Chart.of(scope).namespace ?? DEFAULT_NAMESPACE,
    releaseName: props.releaseName ?? DEFAULT_RELEASE_NAME,
    version: props.version ?? DEFAULT_VERSION,
    credentialsSecretName: props.credentialsSecretName ?? DEFAULT_SECRET_NAME,
    imageMirror: props.imageMirror,
    imagePullSecrets: props.imagePullSecrets,
    nodeGroups: props.nodeGroups,
  };
}

export function metadataFor({ namespace, releaseName }: Installation, name: string) {
  return { name, namespace, labels: { release: releaseName } };
}

export function credential({ credentialsSecretName }: Installation, key: keyof typeof SECRET_KEYS) {
  return { secretKeyRef: { name: credentialsSecretName, key: SECRET_KEYS[key] } };
}
