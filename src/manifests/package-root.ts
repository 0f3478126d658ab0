import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** This package's folder, which is the same for the source, the built library and the bundled command. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('cdk8s-openstudio-server/package.json'));
