import { counted } from './findings.js';

const GIB = 2 ** 30;

export function amount(count: number | null): string {
  return count?.toLocaleString('en-US') ?? '?';
}

export function duration(milliseconds: number): string {
  const minutes = Math.max(0, Math.floor(milliseconds / 60_000));
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return hours >= 2 ? `${hours} hours` : counted(minutes, 'minute');
}

export function fullness(disk: { readonly sizeBytes: number; readonly usedBytes: number } | null): string {
  if (!disk?.sizeBytes) return 'not known';
  const size = (disk.sizeBytes / GIB).toLocaleString('en-US', { maximumSignificantDigits: 3 });
  return `${Math.floor((100 * disk.usedBytes) / disk.sizeBytes)}% of ${size} GiB`;
}
