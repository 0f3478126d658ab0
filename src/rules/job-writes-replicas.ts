import { annotationOf, describe, type Resource } from '../kubernetes/resource.js';
import { matches } from '../kubernetes/selector.js';
import { allContainersOf, helmHooksOf, JOBS, podSpecOf, SCALABLE } from '../kubernetes/workload.js';
import { listAt, mappingAt, stringAt, valueAt } from '../manifests/object.js';
import type { Inventory } from './engine/inventory.js';
import type { Hazard, Rule } from './engine/rule.js';
import { indexScaleRights } from './engine/scale-rights.js';
import { type ScaleCommand, scaleCommandsOf } from './shell/scale-command.js';
import { commandsIn, isKubectl } from './shell/shell-script.js';

const REMEDY = "state the count in the workload's manifest, or as its autoscaler's floor";

export const jobWritesReplicas: Rule = function* (inventory) {
  const rightsOf = indexScaleRights(inventory);
  for (const on of inventory.ofType(...JOBS, '/Pod', ...SCALABLE)) {
    const isHookPod = helmHooksOf(on).length > 0 || annotationOf(on, 'argocd.argoproj.io/hook') !== undefined;
    const isJob = JOBS.includes(on.type) || (on.type === '/Pod' && isHookPod);
    const commands = scriptsOf(inventory, on, isJob).flatMap(commandsIn);
    const writes = commands.flatMap(scaleCommandsOf).flatMap((command) => [...hazardsOf(inventory, on, command)]);
    yield* writes;
    if (!isJob || writes.length > 0) continue;

    for (const { binding, workload, coversScale } of rightsOf(on)) {
      // A Job whose kubectl commands can be read, and scale nothing, has another use for its right to patch.
      if (!coversScale && commands.flat().some(isKubectl)) continue;
      yield {
        on,
        waivedBy: [binding, workload],
        severity: 'warning',
        message: `${describe(binding)} lets it write the count of ${describe(workload)}, which has an owner already`,
        remedy: `take patch and update on the workload and its scale out of the role, and ${REMEDY}`,
      };
      break;
    }
  }
};

function* hazardsOf(inventory: Inventory, on: Resource, command: ScaleCommand): Generator<Hazard> {
  const { group, kind, names, selector } = command;
  const from = {
    file: on.file,
    namespace: command.namespace?.includes('$') ? on.namespace : (command.namespace ?? on.namespace),
  };
  const named = names.flatMap((name) => inventory.resolve({ group, kind, name }, from));
  const isUnknown = named.length === 0 && names.some((name) => /[${]/.test(name));
  const isPicked = ({ object }: Resource) => matches(selector, mappingAt(object, 'metadata', 'labels'));
  const workload =
    names.length > 0 && !isUnknown ? named[0] : inventory.neighbours(`${group}/${kind}`, from).find(isPicked);
  if (!workload) return;

  const [autoscaler] = inventory.autoscaled.all(workload);
  const owner = autoscaler ? describe(autoscaler) : 'its manifest';
  const hooks = helmHooksOf(on);
  const onlyOnRemoval = hooks.length > 0 && hooks.every((hook) => hook.endsWith('-delete'));
  const isElsewhere = from.namespace !== on.namespace;
  yield {
    on,
    [isElsewhere ? 'waivedBy' : 'involving']: [workload],
    severity: isUnknown || onlyOnRemoval ? 'warning' : 'error',
    message: isUnknown
      ? `it scales a ${kind} named at run time; if that is ${workload.name}, it overwrites the count that ${owner} owns`
      : `it scales ${describe(workload)}, and so overwrites the count that ${owner} owns`,
    remedy: `remove the command, and ${REMEDY}`,
  };
}

/** All that a Job runs, mounted scripts included. Of any other pod, its lifecycle hooks. */
function scriptsOf(inventory: Inventory, owner: Resource, isJob: boolean): string[] {
  const mounted = listAt(podSpecOf(owner), 'volumes')
    .flatMap((volume) => (isJob && stringAt(volume, 'configMap', 'name')) || [])
    .flatMap((name) => inventory.resolve({ group: '', kind: 'ConfigMap', name }, owner).slice(-1))
    .flatMap(({ object }) => Object.entries(mappingAt(object, 'data')));
  return allContainersOf(owner).flatMap((container) => {
    const hooks = ['postStart', 'preStop'].map((hook) => listAt(container, 'lifecycle', hook, 'exec', 'command'));
    const lines = [...hooks, ...(isJob ? [commandLineOf(container)] : [])].map(joinWords);
    const called = mounted.filter(([file]) => lines.some((line) => line.includes(file))).map(([, text]) => text);
    return [...lines, joinWords(called)].filter(Boolean).map((script) => withVariables(script, container));
  });
}

function commandLineOf(container: unknown): unknown[] {
  const entryPoint = stringAt(container, 'image')?.includes('kubectl') ? ['kubectl'] : [];
  const command = listAt(container, 'command');
  return [...(command.length > 0 ? command : entryPoint), ...listAt(container, 'args')];
}

function joinWords(words: readonly unknown[]): string {
  return words.filter((word) => typeof word !== 'object').join(' ');
}

function withVariables(script: string, container: unknown): string {
  const values = new Map(listAt(container, 'env').map((entry) => [stringAt(entry, 'name'), valueAt(entry, 'value')]));
  for (const [, name, value] of script.matchAll(/(?:^|\s)(\w{1,64})=["']?([-\w./]+)/g)) values.set(name, value);
  return script.replace(/\$(?:\((\w+)\)|\{(\w+)\}|(\w+))/g, (written, ...names: (string | undefined)[]) => {
    const value = values.get(names[0] ?? names[1] ?? names[2]);
    // Longer than any name, it could only blow the script up.
    return typeof value === 'string' && value.length <= 253 ? value : written;
  });
}
