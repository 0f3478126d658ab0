import type { Reference } from '../../kubernetes/resource.js';
import type { Requirement, Selector } from '../../kubernetes/selector.js';
import { UNKNOWN } from './expand.js';

/** A command that sets the count of workloads. */
export interface ScaleCommand extends Omit<Reference, 'name'> {
  /** Empty when the command picks its targets by label, or takes all. */
  readonly names: readonly string[];
  readonly selector: Selector;
  readonly namespace: string | undefined;
}

const KINDS: readonly (readonly [RegExp, group: string, kind: string])[] = [
  [/^(deploy|deployments?)(\.|$)/i, 'apps', 'Deployment'],
  [/^(sts|statefulsets?)(\.|$)/i, 'apps', 'StatefulSet'],
  [/^(rs|replicasets?)(\.|$)/i, 'apps', 'ReplicaSet'],
  [/^(rc|replicationcontrollers?)$/i, '', 'ReplicationController'],
  [/^(ro|rollouts?)(\.|$)/i, 'argoproj.io', 'Rollout'],
];

const FLAGS_WITH_A_VALUE = `-n -l -p -o -f -s -v --namespace --selector --replicas --current-replicas --patch --type
  --subresource --timeout --request-timeout --context --cluster --user --as --kubeconfig --output --filename --server
  --token --certificate-authority --cache-dir --field-manager --v`.split(/\s+/);

const WORKLOAD_URL = /\/namespaces\/([^/]+)\/(\w+)\/([^/?]+)(\/scale\b)?/;

export function isKubectl(word: string): boolean {
  return /(^|\/)(kubectl|oc|\$\{?KUBECTL\}?)$/.test(word);
}

/** False for nearly every script, which then need not be parsed. */
export function mayScale(texts: readonly string[]): boolean {
  const mentions = (pattern: RegExp) => texts.some((text) => pattern.test(text));
  return mentions(/kubectl|\boc\b|\/namespaces\//i) && mentions(/\bscale\b|replicas/);
}

export function scaleCommandsOf(words: readonly string[]): ScaleCommand[] {
  if (words.some((word) => /^--dry-run(=client|=server)?$/.test(word))) return [];
  const kubectl = words.findIndex(isKubectl);
  return kubectl === -1 ? ofRequest(words) : ofKubectl(words.slice(kubectl + 1));
}

function ofRequest(words: readonly string[]): ScaleCommand[] {
  const [, namespace, type = '', name = '', scale] = words.map((word) => WORKLOAD_URL.exec(word)).find(Boolean) ?? [];
  const writes = words.some((word) => /(PATCH|PUT)$/.test(word)) && (scale || hasCountPatch(words));
  return writes ? targeting(type, [name], { namespace, selector: [] }) : [];
}

function ofKubectl(words: readonly string[]): ScaleCommand[] {
  const { operands, flags } = parseArguments(words);
  const [verb, type = UNKNOWN, ...names] = operands;
  if (verb !== 'scale' && !(verb === 'patch' && hasCountPatch(words))) return [];

  const selector = (flags.get('-l') ?? flags.get('--selector'))?.split(',').map(toRequirement) ?? [];
  const namespace = flags.get('-n') ?? flags.get('--namespace');
  const isReadable = selector.every((it) => it !== undefined) && !names.some((it) => /^(not)?in$/.test(it));
  if (!isReadable) return targeting(type, [UNKNOWN], { namespace, selector: [] });
  const scope = { namespace, selector };
  if (!type.includes('/')) return type.split(',').flatMap((one) => targeting(one, names, scope));
  return [type, ...names].map((word) => word.split('/')).flatMap(([one = '', ...name]) => targeting(one, name, scope));
}

/** A JSON patch names the path; a merge patch has both keys. */
function hasCountPatch(words: readonly string[]): boolean {
  const text = words.join(' ');
  return /\/spec\/replicas\b/.test(text) || (/\bspec\b/.test(text) && /[{,\s]["']?replicas["']?\s?:/.test(text));
}

function toRequirement(term: string): Requirement | undefined {
  const [, absent, key, comparison, value = ''] = /^(!?)([-\w./]+)(?:(!=|==?)([-\w.]*))?$/.exec(term) ?? [];
  if (key === undefined) return undefined;
  if (comparison) return { key, operator: comparison === '!=' ? 'NotIn' : 'In', values: [value] };
  return { key, operator: absent ? 'DoesNotExist' : 'Exists', values: [] };
}

function targeting(type: string, names: string[], scope: Pick<ScaleCommand, 'namespace' | 'selector'>): ScaleCommand[] {
  // A kind held in a variable is most likely a Deployment, and its name is then unknown too.
  if (type.includes('$')) return [{ group: 'apps', kind: 'Deployment', names: [type], ...scope }];
  return KINDS.filter(([pattern]) => pattern.test(type)).map(([, group, kind]) => ({ group, kind, names, ...scope }));
}

function parseArguments(words: readonly string[]) {
  const operands: string[] = [];
  const flags = new Map<string, string | undefined>();
  const rest = words.values();
  for (const word of rest) {
    const [, flag, attached] = /^(--[^=]*|-\w)=?(.+)?$/.exec(word) ?? [];
    if (flag) flags.set(flag, attached ?? (FLAGS_WITH_A_VALUE.includes(flag) ? rest.next().value : undefined));
    else operands.push(word);
  }
  return { operands, flags };
}
