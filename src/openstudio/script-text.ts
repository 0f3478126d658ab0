import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// Found from the package's root, which is the same for the source, the built library and the bundled command.
const ROOT = dirname(createRequire(import.meta.url).resolve('cdk8s-openstudio-server/package.json'));

/** A file of scripts/, which runs in a pod. */
export function scriptText(file: string): string {
  return readFileSync(join(ROOT, 'src/openstudio/scripts', file), 'utf8');
}
