import { execFileSync } from 'node:child_process';
import { parseAllDocuments } from 'yaml';
import { ROOT } from './dist.js';

const RELEASE = '39add66';

/** An environment's manifests as they were released, from the repository's history. */
export function releasedYaml(environment) {
  const path = `${RELEASE}:dist/${environment}/openstudio-server.k8s.yaml`;
  return execFileSync('git', ['show', path], { cwd: ROOT, encoding: 'utf8' });
}

export function objectsIn(yaml) {
  return parseAllDocuments(yaml, { version: '1.1' }).flatMap((document) => document.toJS() ?? []);
}
