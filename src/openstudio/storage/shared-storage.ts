import type { Construct } from 'constructs';
import * as z from 'zod';
import { toMebibytes } from '../../kubernetes/quantity.js';
import { amountOf, objectName, word } from '../../props/fields.js';
import { type Input, refuse } from '../../props/validate.js';
import { addStorageClass } from '../cluster-classes.js';
import { type ComponentSettings, componentSettings } from '../component.js';
import { SHARED_CLAIM_NAME } from '../components/app-container.js';
import type { Installation } from '../installation.js';
import type { Provider } from '../providers.js';
import { addClaim, type ClaimDefaults, claimSettings } from './claim.js';
import { addNfsServer } from './nfs-server.js';

const NFS_CLASS_NAME = 'nfs';
export const NFS_DISK_CLAIM_NAME = 'nfs-pvc-data';

// The provisioner refuses a claim larger than the free space on its disk.
const CLAIM_SHARE_OF_DISK = 10 / 11;

const sharedClaim = claimSettings.extend({
  /** Cannot be changed on a live claim. */
  accessModes: z
    .array(z.enum(['ReadWriteOnce', 'ReadWriteMany']))
    .min(1)
    .optional(),
});

export const sharedStorage = z.discriminatedUnion('type', [
  sharedClaim
    .extend({
      /** An NFS server in the cluster, on a disk of its own. */
      type: z.literal('nfs'),
      /**
       * The class written for the server.
       * @default 'nfs'
       */
      storageClassName: objectName.optional(),
      /** @default 'nfs-pvc-data', a tenth larger than `size` */
      disk: claimSettings.optional(),
      /** @default ['vers=3', 'sync'], as version 4 is reported to hang behind a Service */
      mountOptions: z.array(word).optional(),
      /** @default false */
      allowVolumeExpansion: z.boolean().optional(),
      server: componentSettings.optional(),
    })
    .superRefine(({ size, disk, storageClassName = NFS_CLASS_NAME }, context) => {
      if (disk?.storageClassName === storageClassName) {
        refuse(context, ['disk', 'storageClassName'], 'which this server itself provides; expected a class of disks');
      }
      if (size && disk?.size && amountOf(size).nanos > amountOf(disk.size).nanos) {
        refuse(context, ['size'], `expected no more than disk.size (${disk.size.value}), and best 85% to 95% of it`);
      }
    }),
  sharedClaim
    .extend({
      /** A ReadWriteMany class of your own, such as EFS, Filestore or Azure Files. */
      type: z.literal('storageClass'),
      storageClassName: objectName,
    })
    .superRefine(({ accessModes }, context) => {
      if (!accessModes || accessModes.includes('ReadWriteMany')) return;
      refuse(context, ['accessModes'], "expected 'ReadWriteMany', as several nodes mount it; or use type 'singleNode'");
    }),
  z.strictObject({
    /** A ReadWriteMany claim that you manage. */
    type: z.literal('existingClaim'),
    claimName: objectName,
  }),
  sharedClaim.extend({
    /** An ordinary disk. The pods that mount it are kept together on one node. */
    type: z.literal('singleNode'),
  }),
]);

type SharedStorage = Input<typeof sharedStorage>;

export function defaultSharedStorage(props: { provider: Provider; clusterResources?: boolean }): SharedStorage {
  if (props.provider === 'local') return { type: 'singleNode' };
  // A second installation claims its share from the first one's NFS server.
  return props.clusterResources === false
    ? { type: 'storageClass', storageClassName: NFS_CLASS_NAME }
    : { type: 'nfs' };
}

interface Context {
  readonly disk: ClaimDefaults;
  readonly clusterWidePrefix: string;
  readonly serverSettings: (settings?: ComponentSettings) => ComponentSettings;
}

/** Adds what stands behind the volume that web, web-background and rserve share, and returns its claim's name. */
export function addSharedStorage(
  scope: Construct,
  installation: Installation,
  storage: SharedStorage,
  context: Context,
): string {
  const defaults = { ...context.disk, claimName: SHARED_CLAIM_NAME };
  const forManyNodes = { ...defaults, accessModes: ['ReadWriteMany'] as const };
  switch (storage.type) {
    case 'existingClaim':
      return storage.claimName;
    case 'singleNode':
      return addClaim(scope, installation, storage, defaults);
    case 'storageClass':
      return addClaim(scope, installation, storage, forManyNodes);
    case 'nfs':
      return addClaim(scope, installation, storage, {
        ...forManyNodes,
        ...addNfs(scope, installation, storage, context),
      });
  }
}

function addNfs(
  scope: Construct,
  installation: Installation,
  storage: Extract<SharedStorage, { type: 'nfs' }>,
  { disk, clusterWidePrefix, serverSettings }: Context,
): ClaimDefaults {
  const mebibytes = (size: string | number) => toMebibytes(amountOf(size));
  const diskSize = storage.disk?.size;
  const size =
    storage.size ?? (diskSize === undefined ? disk.size : `${Math.round(mebibytes(diskSize) * CLAIM_SHARE_OF_DISK)}Mi`);
  const diskClaimName = addClaim(scope, installation, storage.disk, {
    ...disk,
    claimName: NFS_DISK_CLAIM_NAME,
    size: `${Math.ceil(Math.round(mebibytes(size) / CLAIM_SHARE_OF_DISK) / 1024)}Gi`,
  });
  const provisioner = addNfsServer(scope, installation, {
    ...serverSettings(storage.server),
    diskClaimName,
    clusterWidePrefix,
  });
  const storageClassName = storage.storageClassName ?? clusterWidePrefix + NFS_CLASS_NAME;
  addStorageClass(scope, storageClassName, {
    provisioner,
    reclaimPolicy: 'Delete',
    allowVolumeExpansion: storage.allowVolumeExpansion ?? false,
    mountOptions: [...(storage.mountOptions ?? ['vers=3', 'sync'])],
  });
  return { size, storageClassName };
}

const SAME_NODE_LABEL = { 'openstudio-server/shared-disk': 'mounted' };

/** Keeps a pod on the node where the single-node disk is attached. The first pod satisfies its own term. */
export function onSharedNode<Settings extends ComponentSettings>(settings: Settings): Settings {
  const podAffinity = settings.affinity?.podAffinity;
  const required = [
    ...(podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
    { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: SAME_NODE_LABEL } },
  ];
  return {
    ...settings,
    podLabels: { ...settings.podLabels, ...SAME_NODE_LABEL },
    affinity: {
      ...settings.affinity,
      podAffinity: { ...podAffinity, requiredDuringSchedulingIgnoredDuringExecution: required },
    },
  };
}
