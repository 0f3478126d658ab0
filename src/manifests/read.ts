import { createReadStream } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { findFiles } from './find-files.js';
import { InputError, messageOf } from './input-error.js';
import { isKustomization, type Kustomization, toKustomization } from './kustomize/kustomization.js';
import { withKustomizations } from './kustomize/overlays.js';
import { isMapping, type SourcedObject } from './object.js';
import { objectsIn } from './objects-in.js';
import { parseDocuments } from './parse.js';
import { displayName, readText, STANDARD_INPUT } from './read-text.js';

const LARGEST_FILE_MIB = 64;
const TELLING_BYTES = 2 ** 16;
const KEY_OF_A_MANIFEST = /\bapiVersion\W{1,8}([-\w.]{1,253}\/)?v\d|^kind:\s*["']?[A-Z]/m;

interface Manifests {
  readonly objects: readonly SourcedObject[];
  /** What was passed over although it may have been meant as a manifest. */
  readonly notes: readonly string[];
}

/** For a command that acts on the objects as one set, so that any manifest that cannot be read is an error. */
export async function readManifests(paths: readonly string[], stdin: Readable): Promise<Manifests> {
  const { objects, notes, problems } = await scanManifests(paths, stdin);
  if (problems.length > 0) throw failure(problems);
  return { objects: objects.map(({ folder, ...object }) => object), notes };
}

/** The Kubernetes objects in files, folders and standard input, and a problem for each manifest that cannot be read. */
export async function scanManifests(
  paths: readonly string[],
  stdin: Readable,
): Promise<Manifests & { problems: readonly string[] }> {
  const found = findFiles(paths);
  const named = new Set(paths);
  const problems = [...found.problems];
  const notes = found.charts.map((it) => `${it} is a Helm chart; to include its templates, pipe in helm template`);
  const objects: SourcedObject[] = [];
  const kustomizations: Kustomization[] = [];

  for (const path of found.files) {
    const file = displayName(path);
    const folder = path === STANDARD_INPUT ? undefined : dirname(resolve(path));
    const broken: string[] = [];
    const onBroken = (error: unknown) => void broken.push(messageOf(error));
    const onIncomplete = (line?: number) => notes.push(`${file}:${line}: passed over, as it lacks apiVersion or kind`);
    const source = await readText(path, stdin, LARGEST_FILE_MIB).catch(onBroken);
    for (const document of parseDocuments(source ?? '', file, onBroken)) {
      if (isKustomization(path) && isMapping(document.value))
        kustomizations.push(toKustomization(document.value, path));
      for (const object of objectsIn(document, onIncomplete)) objects.push({ ...object, file, folder });
    }
    if (broken.length === 0) continue;
    if (named.has(path) || isKustomization(path) || (await mayBeManifest(path)))
      for (const it of broken) problems.push(it);
    else notes.push(`${file}: passed over, as it cannot be read and does not look like a manifest`);
  }

  if (objects.length > 0) return { objects: withKustomizations(objects, kustomizations), notes, problems };
  if (problems.length > 0) throw failure(problems);
  const expected = 'expected YAML or JSON with apiVersion and kind';
  throw new InputError(
    [`no Kubernetes object in ${paths.map(displayName).join(', ')}; ${expected}`, ...notes].join('\n'),
  );
}

function failure(problems: readonly string[]): InputError {
  return new InputError(problems.join('\nerror: '));
}

/** Judges a file that could not be read by its first bytes. UTF-16 has a zero byte beside each letter. */
async function mayBeManifest(path: string): Promise<boolean> {
  const start = await text(createReadStream(path, { end: TELLING_BYTES })).catch(() => undefined);
  return start === undefined || KEY_OF_A_MANIFEST.test(start.replaceAll('\0', ''));
}
