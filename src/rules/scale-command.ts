import type { Reference } from './resource.js';

/** A command that sets the count of workloads. */
export interface ScaleCommand extends Omit<Reference, 'name'> {
  /** Empty when the command picks its targets by label, or takes all. */
  readonly names: readonly string[];
  readonly labels: Readonly<Record<string, string>>;
  readonly namespace: string | undefined;
}

const KINDS: readonly (readonly [RegExp, group: string, kind: string])[] = [
  [/^(deploy|deployments?)(\.|$)/i, 'apps', 'Deployment'],
  [/^(sts|statefulsets?)(\.|$)/i, 'apps', 'StatefulSet'],
  [/^(rs|replicasets?)(\.|$)/i, 'apps', 'ReplicaSet'],
  [/^(rc|replicationcontrollers?)$/i, '', 'ReplicationController'],
  [/^(ro|rollouts?)(\.|$)/i, 'argoproj.io', 'Rollout'],
];

const KUBECTL = /(^|\/)(kubectl|oc|\$\{?KUBECTL\}?)$/;
const TAKES_VALUE =
  /^(-[nlpofs]|--(namespace|selector|replicas|current-replicas|patch|type|subresource|timeout|request-timeout|context|kubeconfig|output|server|token|field-manager))$/;
const SCALE_URL = /\/namespaces\/([^/]+)\/(\w+)\/([^/]+)\/scale\b/;

/** The commands of a shell script, each as its words. Comments, quotes and messages are left out. */
export function commandsIn(script: string): string[][] {
  return script
    .replace(/\\\r?\n/g, ' ')
    .replace(/(^|\s)#.*/g, '')
    .split(/[\n;&|`]|\$\((?=\w+\s)/)
    .map((command) =>
      command
        .replace(/["'\\]/g, '')
        .split(/\s+/)
        .filter(Boolean),
    )
    .filter((words) => {
      const message = words.findIndex((word) => word === 'echo' || word === 'printf');
      return message === -1 || words.slice(0, message).some((word) => KUBECTL.test(word));
    });
}

export function usesKubectl(words: readonly string[]): boolean {
  return words.some((word) => KUBECTL.test(word));
}

export function scaleCommandsOf(words: readonly string[]): ScaleCommand[] {
  if (words.some((word) => /^--dry-run(=client|=server)?$/.test(word))) return [];
  if (!usesKubectl(words)) {
    const [, namespace, type = '', name = ''] = words.map((word) => SCALE_URL.exec(word)).find(Boolean) ?? [];
    const writes = words.some((word) => /(PATCH|PUT)$/.test(word));
    return writes ? targeting(type, [name], { namespace, labels: {} }) : [];
  }

  const { operands, flags } = parseArguments(words.slice(words.findIndex((word) => KUBECTL.test(word)) + 1));
  const [verb, type = '', ...names] = operands;
  const patchesCount = verb === 'patch' && words.some((word) => /(^|[{,/=])replicas\b/.test(word));
  if (verb !== 'scale' && !patchesCount) return [];

  const pairs = (flags.get('-l') ?? flags.get('--selector'))?.split(',').map((pair) => pair.split(/==?/)) ?? [];
  const labels = Object.fromEntries(pairs.filter((pair) => pair.length === 2 && !pair[0]?.endsWith('!')));
  const scope = { namespace: flags.get('-n') ?? flags.get('--namespace'), labels };
  if (!type.includes('/')) return type.split(',').flatMap((one) => targeting(one, names, scope));
  return [type, ...names].map((word) => word.split('/')).flatMap(([one = '', ...name]) => targeting(one, name, scope));
}

function targeting(type: string, names: string[], scope: Pick<ScaleCommand, 'namespace' | 'labels'>): ScaleCommand[] {
  const targets = names.map((name) => (name.includes('$') ? name : name.replace(/\)$/, '')));
  // A kind held in a variable is most likely a Deployment, and its name is then unknown too.
  if (type.includes('$')) return [{ group: 'apps', kind: 'Deployment', names: [type], ...scope }];
  return KINDS.filter(([pattern]) => pattern.test(type)).map(([, group, kind]) => ({
    group,
    kind,
    names: targets,
    ...scope,
  }));
}

function parseArguments(words: readonly string[]) {
  const operands: string[] = [];
  const flags = new Map<string, string | undefined>();
  const rest = words.values();
  for (const word of rest) {
    const [, flag, attached] = /^(--[^=]*|-\w)=?(.+)?$/.exec(word) ?? [];
    if (flag) flags.set(flag, attached ?? (TAKES_VALUE.test(flag) ? rest.next().value : undefined));
    else operands.push(word);
  }
  return { operands, flags };
}
