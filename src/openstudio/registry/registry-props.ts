import * as z from 'zod';
import { absolutePath, matching, objectName, wholeNumber } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { refuse } from '../../props/validate.js';
import { type ComponentSettings, componentSettings } from '../model/component-settings.js';
import { type ClaimSettings, claimSettings } from '../storage/claim.js';
import type { DiskSlice } from '../storage/storage-class.js';

const HOST = '[A-Za-z0-9](?:[-A-Za-z0-9.]*[A-Za-z0-9])?(?::\\d{1,5})?';

/** An image registry in the cluster, on port 5000. It speaks plain HTTP and has no login. */
export interface RegistrySettings extends ComponentSettings {
  /**
   * Makes it a cache of this registry, such as 'docker.io', through which the workers pull their image. Put `http://`
   * before one that has no TLS.
   * @default a plain registry, which starts empty, and takes the images that you push
   */
  readonly cacheOf?: string;
  /**
   * A Secret with the keys `username` and `password`, with which the cache signs in. Every pod in the cluster can then
   * pull what that account can.
   * @default no login
   */
  readonly cacheLoginSecretName?: string;
  /**
   * Its disk. `false` keeps the images only as long as the pod lasts.
   * @default a claim of 100Gi, or 10Gi for the local provider
   */
  readonly storage?: ClaimSettings | false;
  /**
   * Opens it on this port of every node too, for nodes that you configure yourself.
   * @default reachable inside the cluster only
   */
  readonly nodePort?: number;
}

export const registrySettings = schemaOf<RegistrySettings>()({
  ...componentSettings.shape,
  cacheOf: matching(`(?:https?://)?${HOST}`, "a registry with no path, such as 'docker.io'").optional(),
  cacheLoginSecretName: objectName.optional(),
  storage: z.union([claimSettings, z.literal(false)]).optional(),
  nodePort: wholeNumber(30000, 32767).optional(),
}).superRefine(({ cacheOf, cacheLoginSecretName }, context) => {
  if (cacheOf !== undefined || cacheLoginSecretName === undefined) return;
  refuse(context, ['cacheLoginSecretName'], "but only a cache signs in; add cacheOf: 'docker.io', or remove this");
});

/** Where a node gets the images of one registry. */
export interface RegistryMirror {
  /** Asked first, such as 'https://mirror.example.com'. It may name the installation's `registry`. */
  readonly url: string;
  /**
   * Asked when the mirror fails, or lacks the image.
   * @default the registry itself, over HTTPS
   */
  readonly fallback?: string;
  /**
   * What the mirror is trusted with. Without 'resolve', the fallback says which image a tag stands for.
   * @default ['pull', 'resolve']
   */
  readonly capabilities?: readonly ('pull' | 'resolve' | 'push')[];
  /**
   * Accepts any certificate from the mirror.
   * @default false
   */
  readonly skipVerify?: boolean;
}

/** A pod on every node, which tells containerd where to pull from. It runs as root, and writes containerd's registry settings. */
export interface NodeMirrorsSettings extends ComponentSettings {
  /**
   * A mirror for each registry, under that registry's name, such as 'docker.io'. Each applies to every pod on the node, of any
   * namespace, and replaces what the node had for that registry.
   * @default only the installation's `registry`
   */
  readonly mirrors?: Readonly<Record<string, RegistryMirror>>;
  /**
   * containerd's `config_path` on the nodes. If it lists several folders, the files go into the first, and into a folder
   * named like the whole list, which is where containerd 2.1 and later can look.
   * @default '/etc/containerd/certs.d:/etc/docker/certs.d'
   */
  readonly configPath?: string;
  /**
   * How often the files are written again, in case a node lost them or the registry's address changed.
   * @default 300
   */
  readonly refreshSeconds?: number;
}

const url = matching(
  `https?://(?:${HOST}|\\[[a-f0-9:]+\\](?::\\d{1,5})?)(?:/[-\\w.~]*)*`,
  "a URL with no login, such as 'https://mirror.example.com'",
);

const registryMirror = schemaOf<RegistryMirror>()({
  url,
  fallback: url.optional(),
  capabilities: z
    .array(z.enum(['pull', 'resolve', 'push']))
    .min(1)
    .optional(),
  skipVerify: z.boolean().optional(),
});

export const nodeMirrorsSettings = schemaOf<NodeMirrorsSettings>()({
  ...componentSettings.shape,
  mirrors: z
    .record(matching(`_default|${HOST}`, "a registry such as 'docker.io', or '_default' for all"), registryMirror)
    .optional(),
  configPath: absolutePath.optional(),
  refreshSeconds: wholeNumber(1).optional(),
});

export interface RegistrySlice extends DiskSlice {
  readonly registry?: RegistrySettings;
  readonly nodeMirrors?: NodeMirrorsSettings;
}
