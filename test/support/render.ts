import { join } from 'node:path';
import { parseDocuments } from '../../src/manifests/parse.js';
import { runCli } from './cli.js';
import { ROOT } from './dist.js';

export const VALUES_FILES = Object.fromEntries(
  ['large', 'older'].map((name) => [name, join(ROOT, `test/helm/fixtures/${name}.yaml`)]),
);

export function objectsIn(yaml) {
  return [...parseDocuments(yaml, 'output')].map(({ value }) => value).filter(Boolean);
}

/** `render`, with its output parsed. */
export async function render(args, stdin) {
  const result = await runCli(['render', ...args], { stdin });
  return { ...result, objects: objectsIn(result.stdout) };
}
