import { toMebibytes } from '../../kubernetes/quantity.js';
import { amountOf } from '../../props/fields.js';

// The shared claim is a folder on the server's disk, and has all of that disk's room, whatever its own size says.
// Its size counts only once: the provisioner refuses a new claim that is larger than the free space.

export const NFS_EXPORT = '/export';
export const PROVISIONER_PREFIX = 'cluster.local/';

const CLAIM_SHARE_OF_DISK = 10 / 11;

/** An empty ext4 file system keeps 2% to 3% of its disk for itself. */
export const FREE_PERCENT = 97n;

const mebibytes = (size: string | number) => toMebibytes(amountOf(size));

/** Ours, or that of another chart which hands out folders. No CSI driver has such a name. */
export function isNfsProvisioner(name: string | undefined): boolean {
  return name?.startsWith(PROVISIONER_PREFIX) ?? false;
}

export function diskSizeFor(claimSize: string | number): string {
  return `${Math.ceil(Math.round(mebibytes(claimSize) / CLAIM_SHARE_OF_DISK) / 1024)}Gi`;
}

export function claimSizeFor(diskSize: string | number): string {
  return `${Math.round(mebibytes(diskSize) * CLAIM_SHARE_OF_DISK)}Mi`;
}

/** The `size` in whole gibibytes that gives exactly this disk, if there is one. */
export function sizeThatGives(diskSize: string): string | undefined {
  const size = `${Math.floor(mebibytes(claimSizeFor(diskSize)) / 1024)}Gi`;
  return size !== '0Gi' && mebibytes(diskSizeFor(size)) === mebibytes(diskSize) ? size : undefined;
}
