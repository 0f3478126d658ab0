import * as z from 'zod';
import { annotations, matching, objectName, text } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { refuse } from '../../props/validate.js';
import {
  type ContainerProps,
  container,
  type InitContainerProps,
  initContainer,
  type VolumeMount,
  volumeMount,
} from '../../workload/pod/container.js';
import { type TopologySpreadConstraint, topologySpreadConstraint } from '../../workload/pod/scheduling.js';
import {
  type ContainerSecurityContext,
  containerSecurityContext,
  type PodSecurityContext,
  podSecurityContext,
} from '../../workload/pod/security-context.js';
import { type VolumeProps, volume } from '../../workload/pod/volume.js';

// A client-side apply keeps a copy of the ConfigMap in an annotation, and those hold 256 KiB.
const MOST_CONFIG_KIB = 128;

/** The identity of a workload's pods, for cloud logins. To call the Kubernetes API, mount a token in `volumes`. */
export interface ServiceAccountSettings {
  /**
   * The account's name. Workloads may share one if they give it the same annotations. The NFS server may not.
   * @default the workload's name
   */
  readonly name?: string;
  /**
   * Such as `eks.amazonaws.com/role-arn` for IRSA, or `iam.gke.io/gcp-service-account` for Workload Identity.
   * @default none
   */
  readonly annotations?: Readonly<Record<string, string>>;
  /**
   * `false` uses an account that you manage.
   * @default true
   */
  readonly create?: boolean;
}

/** What can be added to the pods of each workload. */
export interface PodAdditions {
  /**
   * An account for its pods, as cloud credentials without a password need.
   * @default the namespace's default account, or one of its own if the workload calls the cluster
   */
  readonly serviceAccount?: ServiceAccountSettings;
  /**
   * Further volumes, for `volumeMounts` and for the added containers.
   * @default none
   */
  readonly volumes?: readonly VolumeProps[];
  /**
   * Where the main container finds those volumes.
   * @default none
   */
  readonly volumeMounts?: readonly VolumeMount[];
  /**
   * Read-only files for the main container: their text by their path, up to 128 KiB in all. They are written to the
   * manifests, so keep passwords out. A change restarts the pods.
   * @default none
   */
  readonly configFiles?: Readonly<Record<string, string>>;
  /**
   * Containers that run beside the main one. They start before it and stop after it has drained, and an autoscaler
   * measures the main container alone.
   * @default none
   */
  readonly sidecars?: readonly ContainerProps[];
  /**
   * Containers that run to their end, one after another, before the main one starts.
   * @default none
   */
  readonly initContainers?: readonly InitContainerProps[];
  /**
   * Spreads its pods over zones or nodes. Without a `labelSelector`, a constraint counts this workload's pods.
   * @default the cluster's own spreading
   */
  readonly topologySpreadConstraints?: readonly TopologySpreadConstraint[];
  /**
   * For the whole pod, such as `fsGroup`. The app's images have to start as root.
   * @default none
   */
  readonly podSecurityContext?: PodSecurityContext;
  /**
   * For the main container. Each key replaces the workload's own of that name.
   * @default only what the workload needs
   */
  readonly securityContext?: ContainerSecurityContext;
}

const filePath = matching('(?:/(?!\\.\\.?(?:/|$))[^/\\s:]+)+', "a file's full path, such as '/etc/app/site.yml'", 1024);

export const podAdditions = schemaOf<PodAdditions>()({
  serviceAccount: schemaOf<ServiceAccountSettings>()({
    name: objectName.optional(),
    annotations: annotations.optional(),
    create: z.boolean().optional(),
  })
    .superRefine(({ create, annotations }, context) => {
      if (create !== false || !annotations) return;
      refuse(context, ['annotations'], 'but create is false; put them on your own account, or remove create');
    })
    .optional(),
  volumes: z.array(volume).optional(),
  volumeMounts: z.array(volumeMount).optional(),
  configFiles: z
    .record(filePath, text)
    .refine((files) => Buffer.byteLength(Object.values(files).join('')) <= MOST_CONFIG_KIB * 1024, {
      error: `expected at most ${MOST_CONFIG_KIB} KiB of text; mount a ConfigMap or a claim of your own with volumes`,
    })
    .optional(),
  sidecars: z.array(container).optional(),
  initContainers: z.array(initContainer).optional(),
  topologySpreadConstraints: z.array(topologySpreadConstraint).optional(),
  podSecurityContext: podSecurityContext.optional(),
  securityContext: containerSecurityContext.optional(),
});

/** A workload whose server takes flags. */
export interface ExtraArguments {
  /**
   * Added to the server's command line, one argument for each item. A flag replaces ours of the same name.
   * `$(NAME)` stands for a variable in `env`.
   * @default none
   */
  readonly extraArgs?: readonly string[];
}

export const extraArguments = schemaOf<ExtraArguments>()({ extraArgs: z.array(text).optional() });
