import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../manifests/package-root.js';

/** A file of scripts/, which runs in a pod. */
export function scriptText(file: string): string {
  return readFileSync(join(PACKAGE_ROOT, 'src/openstudio/scripts', file), 'utf8');
}
