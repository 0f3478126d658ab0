import * as z from 'zod';
import { toMebibytes } from '../../kubernetes/quantity.js';
import { amountOf, objectName, word } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { refuse } from '../../props/validate.js';
import { type ComponentSettings, componentSettings } from '../model/component-settings.js';
import { type ExtraArguments, extraArguments } from '../model/pod-additions.js';
import { type ClaimSettings, claimSettings } from './claim.js';
import { FREE_PERCENT } from './nfs-disk.js';

export const NFS_CLASS_NAME = 'nfs';

/** The claim of the shared volume. */
export interface SharedClaimSettings extends ClaimSettings {
  /**
   * Who may mount it at once. Cannot be changed on a live claim.
   * @default ['ReadWriteMany'], or ['ReadWriteOnce'] on a single node
   */
  readonly accessModes?: readonly ('ReadWriteOnce' | 'ReadWriteMany')[];
}

/** The NFS server's workload. */
export interface NfsServerSettings extends ComponentSettings, ExtraArguments {}

/** An NFS server in the cluster, on a disk of its own. */
export interface NfsStorage extends SharedClaimSettings {
  /** An NFS server in the cluster, on a disk of its own. */
  readonly type: 'nfs';
  /**
   * The name of the class that is written for the server.
   * @default 'nfs'
   */
  readonly storageClassName?: string;
  /**
   * The disk behind the server, all of whose room the shared volume has. Without a size of its own, it grows with `size`.
   * @default the claim 'nfs-pvc-data', a tenth larger than `size`
   */
  readonly disk?: ClaimSettings;
  /**
   * How pods mount it.
   * @default ['vers=3', 'sync'], as version 4 is reported to hang behind a Service
   */
  readonly mountOptions?: readonly string[];
  /**
   * With `false`, the cluster refuses a larger `size`, and only `disk.size` can be raised.
   * @default true
   */
  readonly allowVolumeExpansion?: boolean;
  /**
   * The server's workload. It requests 250m and 1Gi.
   * @default one pod
   */
  readonly server?: NfsServerSettings;
}

/** A ReadWriteMany class of your own, such as EFS, Filestore or Azure Files. */
export interface ClassStorage extends SharedClaimSettings {
  /** A ReadWriteMany class of your own, such as EFS, Filestore or Azure Files. */
  readonly type: 'storageClass';
  /** The name of that class. */
  readonly storageClassName: string;
}

/** A ReadWriteMany claim that you manage. */
export interface ExistingClaimStorage {
  /** A ReadWriteMany claim that you manage. */
  readonly type: 'existingClaim';
  /** The name of that claim. */
  readonly claimName: string;
}

/** An ordinary disk. The pods that mount it are kept together on one node. */
export interface SingleNodeStorage extends SharedClaimSettings {
  /** An ordinary disk. The pods that mount it are kept together on one node. */
  readonly type: 'singleNode';
}

/** What stands behind the volume that web, web-background and rserve share. */
export type SharedStorage = NfsStorage | ClassStorage | ExistingClaimStorage | SingleNodeStorage;

const sharedClaim = {
  ...claimSettings.shape,
  accessModes: z
    .array(z.enum(['ReadWriteOnce', 'ReadWriteMany']))
    .min(1)
    .optional(),
};

export const sharedStorage = z.discriminatedUnion('type', [
  schemaOf<NfsStorage>()({
    ...sharedClaim,
    type: z.literal('nfs'),
    storageClassName: objectName.optional(),
    disk: claimSettings.optional(),
    mountOptions: z.array(word).optional(),
    allowVolumeExpansion: z.boolean().optional(),
    server: schemaOf<NfsServerSettings>()({ ...componentSettings.shape, ...extraArguments.shape }).optional(),
  }).superRefine(({ size, disk, storageClassName = NFS_CLASS_NAME }, context) => {
    if (disk?.storageClassName === storageClassName) {
      refuse(context, ['disk', 'storageClassName'], 'which this server itself provides; expected a class of disks');
    }
    const [given, path] = size ? [size, ['size']] : [disk?.size, ['disk', 'size']];
    if (given && toMebibytes(amountOf(given)) < 1) {
      refuse(context, path, "which is under 1Mi; a bare number counts bytes, so write a unit, as in '100Gi'");
    }
    if (size && disk?.size && amountOf(size).nanos * 100n > amountOf(disk.size).nanos * FREE_PERCENT) {
      const most = `expected no more than ${FREE_PERCENT}% of the NFS server's disk (${disk.size.value})`;
      refuse(
        context,
        ['size'],
        `${most}, as it refuses a claim above its free space; make the disk a tenth larger than this`,
      );
    }
  }),
  schemaOf<ClassStorage>()({
    ...sharedClaim,
    type: z.literal('storageClass'),
    storageClassName: objectName,
  }).superRefine(({ accessModes }, context) => {
    if (!accessModes || accessModes.includes('ReadWriteMany')) return;
    refuse(context, ['accessModes'], "expected 'ReadWriteMany', as several nodes mount it; or use type 'singleNode'");
  }),
  schemaOf<ExistingClaimStorage>()({ type: z.literal('existingClaim'), claimName: objectName }),
  schemaOf<SingleNodeStorage>()({ ...sharedClaim, type: z.literal('singleNode') }),
]);
