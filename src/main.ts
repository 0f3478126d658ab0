// The cdk8s app: each file in environments/ becomes a folder of dist/.
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { type Environment, writeEnvironments } from 'cdk8s-openstudio-server';

const folder = new URL('environments/', import.meta.url);

async function loadEnvironment(file: string): Promise<[string, Environment]> {
  const module: { default: Environment } = await import(new URL(encodeURIComponent(file), folder).href);
  return [basename(file, '.ts'), module.default];
}

try {
  const files = readdirSync(folder).filter((file) => /^[^.].*\.ts$/.test(file));
  writeEnvironments(Object.fromEntries(await Promise.all(files.sort().map(loadEnvironment))));
} catch (error) {
  // A mistake in the settings needs no stack trace.
  if (!(error instanceof Error && error.name === 'InputError')) throw error;
  process.stderr.write(`error: ${error.message}\n`);
  process.exitCode = 1;
}
