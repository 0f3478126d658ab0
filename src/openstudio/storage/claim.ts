import { k8s } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import * as z from 'zod';
import { retained } from '../../kubernetes/retention.js';
import { objectName, positiveQuantity } from '../../props/fields.js';
import type { Input } from '../../props/validate.js';
import { Manifest } from '../../workload/manifest.js';
import { type Installation, metadataFor } from '../installation.js';

export const claimSettings = z.strictObject({
  /** @default the Helm chart's */
  claimName: objectName.optional(),
  /** A live claim can grow, but not shrink. */
  size: positiveQuantity.optional(),
  /**
   * `null` for the cluster's default class. Cannot be changed on a live claim.
   * @default `storageClass.name` on a cloud, else the cluster's default class
   */
  storageClassName: objectName.nullable().optional(),
  /** Cannot be changed on a live claim. */
  accessModes: z
    .array(z.enum(['ReadWriteOnce', 'ReadWriteOncePod', 'ReadWriteMany']))
    .min(1)
    .optional(),
});

interface ClaimSettings extends Input<typeof claimSettings> {}

export interface ClaimDefaults {
  readonly size: string | number;
  readonly storageClassName: string | null;
}

/** Adds a claim that outlives its manifest, and returns its name. */
export function addClaim(
  scope: Construct,
  installation: Installation,
  settings: ClaimSettings = {},
  defaults: ClaimDefaults & Pick<ClaimSettings, 'accessModes'> & { readonly claimName: string },
): string {
  const {
    claimName = defaults.claimName,
    size = defaults.size,
    storageClassName = defaults.storageClassName,
    accessModes = defaults.accessModes ?? ['ReadWriteOnce'],
  } = settings;
  const claim = k8s.KubePersistentVolumeClaim.manifest({
    metadata: { ...metadataFor(installation, claimName), annotations: retained() },
    spec: {
      accessModes: [...accessModes],
      storageClassName: storageClassName ?? undefined,
      resources: { requests: { storage: positiveQuantity.parse(size) } },
    },
  });
  new Manifest(scope, `Claim-${claimName}`, claim);
  return claimName;
}
