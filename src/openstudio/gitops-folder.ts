import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { KubeObject } from '../manifests/object.js';
import { existingText } from '../manifests/real-path.js';
import { toYaml } from '../manifests/write.js';

export const MANIFESTS_FILE = 'openstudio-server.k8s.yaml';
const KUSTOMIZATION_FILE = 'kustomization.yaml';
/** Kustomize takes any one of these, and refuses a folder that has two. */
const KUSTOMIZATION_NAMES = [KUSTOMIZATION_FILE, 'kustomization.yml', 'Kustomization'];

const KUSTOMIZATION = `apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ${MANIFESTS_FILE}
`;

export const GITOPS_FILES = [MANIFESTS_FILE, KUSTOMIZATION_FILE];

export interface FolderUpdate {
  /** What to write, by path. */
  readonly files: Readonly<Record<string, string>>;
  /** On the user's own files that were kept in place of ours. */
  readonly notes: readonly string[];
}

/** What makes `folder` one that kubectl, Argo CD and Flux all read. The user's own kustomization stays. */
export function gitOpsFolder(folder: string, objects: readonly KubeObject[]): FolderUpdate {
  const manifests = { [MANIFESTS_FILE]: toYaml(objects) };
  const theirs = usersKustomization(folder);
  if (!theirs) return { files: { ...manifests, [KUSTOMIZATION_FILE]: KUSTOMIZATION }, notes: [] };
  return { files: manifests, notes: [`kept your ${theirs} in ${folder}; see that it lists ${MANIFESTS_FILE}`] };
}

/** Whether both of our files are there as we write them: not links, and the kustomization unedited. */
export function isOurFolder(folder: string): boolean {
  const isFile = (name: string) => existsSync(join(folder, name)) && lstatSync(join(folder, name)).isFile();
  return GITOPS_FILES.every(isFile) && !usersKustomization(folder);
}

function usersKustomization(folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.find((name) => {
    const text = existingText(join(folder, name));
    return text !== undefined && (name !== KUSTOMIZATION_FILE || text !== KUSTOMIZATION);
  });
}
