import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from './manifests/input-error.js';
import type { Environment } from './openstudio/environment.js';
import { writeEnvironments } from './openstudio/environments.js';

const folder = new URL('environments/', import.meta.url);

async function loadEnvironment(file: string): Promise<[string, Environment]> {
  const { default: environment } = await import(new URL(encodeURIComponent(file), folder).href);
  if (environment === undefined)
    throw new InputError(`src/environments/${file} must export its props, or a function of its chart, as the default`);
  return [basename(file, '.ts'), environment];
}

try {
  const files = readdirSync(folder).filter((file) => /^[^.].*\.ts$/.test(file));
  writeEnvironments(Object.fromEntries(await Promise.all(files.sort().map(loadEnvironment))));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  process.stderr.write(`error: ${error.message}\n`);
  process.exitCode = 1;
}
