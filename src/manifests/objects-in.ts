import { isMapping, type SourcedObject, valueAt } from './object.js';
import type { ParsedDocument } from './parse.js';

/** The Kubernetes objects of a document, with lists opened. */
export function objectsIn(document: ParsedDocument, onIncomplete: (line?: number) => void): SourcedObject[] {
  function* within(value: unknown, ofList: { apiVersion?: unknown; kind?: unknown } = {}): Generator<SourcedObject> {
    if (Array.isArray(value)) for (const item of value) yield* within(item, ofList);
    if (!isMapping(value)) return;
    // The items of a DeploymentList, say, leave out their own kind.
    const { apiVersion = ofList.apiVersion, kind = ofList.kind } = value;
    if (typeof apiVersion !== 'string' || typeof kind !== 'string' || !apiVersion || !kind) {
      if (isMapping(value.metadata) && (apiVersion ?? kind ?? value.spec)) onIncomplete(document.lineOf(value));
    } else if (kind.endsWith('List') && 'items' in value) {
      yield* within(value.items, { apiVersion, kind: kind.slice(0, -'List'.length) });
    } else if (!apiVersion.startsWith('kustomize.config.k8s.io/')) {
      const lineOf = (path: readonly string[]): number | undefined =>
        path.length === 0
          ? document.lineOf(value)
          : (document.lineOf(path.slice(0, -1).reduce(childOf, value), path.at(-1)) ?? lineOf(path.slice(0, -1)));
      yield { object: { ...value, apiVersion, kind }, lineOf };
    }
  }
  return [...within(document.value)];
}

function childOf(parent: unknown, key: string): unknown {
  return Array.isArray(parent) ? parent[Number(key)] : valueAt(parent, key);
}
