import type { Resource } from '../../kubernetes/resource.js';
import { allContainersOf, podSpecOf } from '../../kubernetes/workload.js';
import { listAt, mappingAt, stringAt, valueAt } from '../../manifests/object.js';
import type { Inventory } from '../engine/inventory.js';

// Longer than any name, a value could only blow a script up.
const LONGEST_INSERTED = 253;

/** One process that the kubelet starts. */
export interface Program {
  readonly words: readonly string[];
  /** A variable whose value is known only at run time holds its own name, after a dollar sign. */
  readonly variables: ReadonlyMap<string, string>;
  /** What the pod mounts from ConfigMaps, by file name. */
  readonly files: ReadonlyMap<string, string>;
  /** All that it could run. */
  readonly texts: readonly string[];
}

/** All that a Job runs, mounted scripts included. Of any other pod, its lifecycle hooks. */
export function programsOf(inventory: Inventory, owner: Resource, isJob: boolean): Program[] {
  return allContainersOf(owner).flatMap((container) => {
    const hooks = ['postStart', 'preStop'].map((hook) => listAt(container, 'lifecycle', hook, 'exec', 'command'));
    const lines = [...hooks, ...(isJob ? [commandLineOf(container)] : [])].filter(({ length }) => length > 0);
    return lines.map((line) => {
      const variables = variablesOf(container);
      const files = isJob ? mountedFiles(inventory, owner) : new Map<string, string>();
      const words = line.filter((word) => typeof word !== 'object').map((word) => inserting(variables, String(word)));
      return { words, variables, files, texts: [...words, ...variables.values(), ...files.values()] };
    });
  });
}

/** Without a command, the image's entry point is guessed. */
function commandLineOf(container: unknown): unknown[] {
  const [command, args] = [listAt(container, 'command'), listAt(container, 'args')];
  const entryPoint = args[0] === '-c' ? ['sh'] : stringAt(container, 'image')?.includes('kubectl') ? ['kubectl'] : [];
  return [...(command.length > 0 ? command : entryPoint), ...args];
}

function variablesOf(container: unknown): Map<string, string> {
  const variables = new Map<string, string>();
  for (const entry of listAt(container, 'env')) {
    const name = stringAt(entry, 'name') ?? '';
    const value = valueAt(entry, 'valueFrom') ? undefined : stringAt(entry, 'value');
    variables.set(name, value === undefined ? `$${name}` : inserting(variables, value));
  }
  return variables;
}

/** The kubelet's own $(NAME), which it fills in before any shell runs. */
function inserting(variables: ReadonlyMap<string, string>, text: string): string {
  return text.replace(/\$\((\w+)\)/g, (written, name: string) => {
    const value = variables.get(name);
    return value !== undefined && value.length <= LONGEST_INSERTED ? value : written;
  });
}

function mountedFiles(inventory: Inventory, owner: Resource): Map<string, string> {
  const files = new Map<string, string>();
  for (const volume of listAt(podSpecOf(owner), 'volumes')) {
    for (const source of [volume, ...listAt(volume, 'projected', 'sources')].map((it) => valueAt(it, 'configMap'))) {
      const name = stringAt(source, 'name');
      const configMap = name && inventory.resolve({ group: '', kind: 'ConfigMap', name }, owner).at(-1);
      if (!configMap) continue;
      const renamed = new Map(listAt(source, 'items').map((it) => [stringAt(it, 'key'), stringAt(it, 'path')]));
      for (const [key, text] of Object.entries(mappingAt(configMap.object, 'data'))) {
        if (typeof text === 'string') files.set(baseName(renamed.get(key) ?? key), text);
      }
    }
  }
  return files;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
