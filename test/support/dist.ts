import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');

export const ENVIRONMENTS = readdirSync(join(ROOT, 'src/environments')).map((file) => file.replace(/\.ts$/, ''));

export function committedYaml(environment) {
  return readFileSync(join(ROOT, 'dist', environment, 'openstudio-server.k8s.yaml'), 'utf8');
}
