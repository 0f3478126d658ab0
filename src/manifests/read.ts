import { basename, dirname } from 'node:path';
import type { Readable } from 'node:stream';
import { findFiles } from './find-files.js';
import { InputError } from './input-error.js';
import { isMapping, type SourcedObject, valueAt } from './object.js';
import { type ParsedDocument, parseDocuments } from './parse.js';
import { displayName, readText } from './read-text.js';

const LARGEST_FILE_MIB = 64;

interface Manifests {
  readonly objects: readonly SourcedObject[];
  /** What was passed over although it may have been meant as a manifest. */
  readonly notes: readonly string[];
}

/** The Kubernetes objects in files, folders and standard input. Finding none is an error. */
export async function readManifests(paths: readonly string[], stdin: Readable): Promise<Manifests> {
  const { files, charts } = findFiles(paths);
  const kustomized = new Set(files.filter((file) => /^kustomization\.ya?ml$/.test(basename(file))).map(dirname));
  const notes = charts.map((chart) => `${chart} is a Helm chart; to include its templates, pipe in helm template`);
  const objects: SourcedObject[] = [];
  for (const path of files) {
    const file = displayName(path);
    const isKustomized = kustomized.has(dirname(path));
    for (const document of parseDocuments(await readText(path, stdin, LARGEST_FILE_MIB), file)) {
      const onIncomplete = (line?: number) =>
        notes.push(`${file}:${line}: passed over, as it lacks apiVersion or kind`);
      for (const found of objectsIn(document.value, document, onIncomplete)) {
        objects.push({ ...found, file, isKustomized });
      }
    }
  }
  if (objects.length > 0) return { objects, notes };
  const expected = 'expected YAML or JSON with apiVersion and kind';
  throw new InputError(
    [`no Kubernetes object in ${paths.map(displayName).join(', ')}; ${expected}`, ...notes].join('\n'),
  );
}

function* objectsIn(
  value: unknown,
  document: ParsedDocument,
  onIncomplete: (line?: number) => void,
  ofList: { apiVersion?: unknown; kind?: unknown } = {},
): Generator<SourcedObject> {
  if (Array.isArray(value)) for (const item of value) yield* objectsIn(item, document, onIncomplete, ofList);
  if (!isMapping(value)) return;
  // The items of a DeploymentList, say, leave out their own kind.
  const { apiVersion = ofList.apiVersion, kind = ofList.kind } = value;
  if (typeof apiVersion !== 'string' || typeof kind !== 'string' || !apiVersion || !kind) {
    if (isMapping(value.metadata) && (apiVersion ?? kind ?? value.spec)) onIncomplete(document.lineOf(value));
  } else if (kind.endsWith('List') && 'items' in value) {
    yield* objectsIn(value.items, document, onIncomplete, { apiVersion, kind: kind.slice(0, -'List'.length) });
  } else if (!apiVersion.startsWith('kustomize.config.k8s.io/')) {
    const lineOf = (path: readonly string[]): number | undefined =>
      path.length === 0
        ? document.lineOf(value)
        : (document.lineOf(valueAt(value, ...path.slice(0, -1)), path.at(-1)) ?? lineOf(path.slice(0, -1)));
    yield { object: { ...value, apiVersion, kind }, lineOf };
  }
}
