import { k8s } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import * as z from 'zod';
import { retained } from '../kubernetes/retention.js';
import { objectName, text, word } from '../props/fields.js';
import type { Input } from '../props/validate.js';
import { ClusterManifest } from '../workload/manifest.js';
import { CLOUDS } from './providers.js';

export const DISK_CLASS_NAME = 'ssd';

export const PRIORITY_CLASSES = {
  high: { name: 'high-priority', value: 1_000_000 },
  low: { name: 'low-priority', value: 10_000 },
};

/** Only the name can be changed on a live class. */
export const storageClassSettings = z.strictObject({
  /** @default 'ssd' */
  name: objectName.optional(),
  /** @default the provider's CSI driver */
  provisioner: word.optional(),
  /** @default the provider's general-purpose SSD */
  parameters: z.record(word, text).optional(),
  /** @default 'Delete' */
  reclaimPolicy: z.enum(['Delete', 'Retain']).optional(),
});

// Classes are retained because other installations, and the retained claims and NFS server, refer to them.

export function addStorageClass(scope: Construct, name: string, props: k8s.KubeStorageClassProps): void {
  const metadata = { name, annotations: retained() };
  new ClusterManifest(scope, `StorageClass-${name}`, k8s.KubeStorageClass.manifest({ metadata, ...props }));
}

export function addDiskClass(
  scope: Construct,
  cloud: keyof typeof CLOUDS,
  settings: Input<typeof storageClassSettings> = {},
): void {
  addStorageClass(scope, settings.name ?? DISK_CLASS_NAME, {
    provisioner: settings.provisioner ?? CLOUDS[cloud].provisioner,
    parameters: settings.parameters ?? CLOUDS[cloud].parameters,
    reclaimPolicy: settings.reclaimPolicy ?? 'Delete',
    volumeBindingMode: 'WaitForFirstConsumer',
    allowVolumeExpansion: true,
  });
}

export function addPriorityClasses(scope: Construct): void {
  for (const { name, value } of Object.values(PRIORITY_CLASSES)) {
    const metadata = { name, annotations: retained() };
    new ClusterManifest(scope, `PriorityClass-${name}`, k8s.KubePriorityClass.manifest({ metadata, value }));
  }
}
