import type { Resource } from '../../kubernetes/resource.js';
import { podSpecOf, SCALABLE } from '../../kubernetes/workload.js';
import { listAt, stringAt } from '../../manifests/object.js';
import type { Inventory } from './inventory.js';
import { NearestIndex } from './nearest-index.js';

const RBAC = 'rbac.authorization.k8s.io';
const BUILT_IN_WRITERS = ['cluster-admin', 'admin', 'edit'];
const EVERYTHING = { apiGroups: ['*'], resources: ['*'], verbs: ['*'] };

interface ScaleRight {
  readonly binding: Resource;
  readonly workload: Resource;
  /** False where it may only patch the whole workload, which a restart or a new image needs too. */
  readonly coversScale: boolean;
}

/** Returns a look-up of the workloads whose count a pod's service account may write. */
export function indexScaleRights(inventory: Inventory): (owner: Resource) => Generator<ScaleRight> {
  const bySubject = new NearestIndex();
  for (const binding of inventory.ofType(`${RBAC}/RoleBinding`, `${RBAC}/ClusterRoleBinding`)) {
    for (const key of listAt(binding.object, 'subjects').flatMap((subject) => keysOf(subject, binding))) {
      bySubject.add(key, binding);
    }
  }

  return function* (owner) {
    const spec = podSpecOf(owner);
    if (spec.automountServiceAccountToken === false) return;
    const account = stringAt(spec, 'serviceAccountName') || stringAt(spec, 'serviceAccount') || 'default';
    // Where the pod or the subject leaves its namespace to the applier, the account's name alone has to do.
    const users = [`${owner.namespace ?? '*'}:${account}`, `:${account}`];
    const groups = [`system:serviceaccounts:${owner.namespace}`, 'system:serviceaccounts'];
    for (const binding of new Set([...users, ...groups].flatMap((user) => bySubject.findAnywhere(user, owner)))) {
      for (const rule of rulesOf(inventory, binding)) yield* rightsUnder(inventory, rule, binding, owner);
    }
  };
}

function keysOf(subject: unknown, binding: Resource): string[] {
  const name = stringAt(subject, 'name') ?? '';
  if (stringAt(subject, 'kind') !== 'ServiceAccount') return [name.replace(/^system:serviceaccount:/, '')];
  return [`${stringAt(subject, 'namespace') ?? binding.namespace ?? ''}:${name}`, `*:${name}`];
}

function rulesOf(inventory: Inventory, binding: Resource): readonly unknown[] {
  const [kind = '', name = ''] = ['kind', 'name'].map((field) => stringAt(binding.object, 'roleRef', field));
  const reference = { group: RBAC, kind, name };
  const roles = kind === 'Role' ? inventory.resolve(reference, binding) : inventory.resolveAnywhere(reference, binding);
  if (kind === 'ClusterRole' && roles.length === 0 && BUILT_IN_WRITERS.includes(name)) return [EVERYTHING];
  return listAt(roles.at(-1)?.object, 'rules');
}

function* rightsUnder(inventory: Inventory, rule: unknown, binding: Resource, owner: Resource): Generator<ScaleRight> {
  const allows = (field: string, ...values: string[]) =>
    ['*', ...values].some((it) => listAt(rule, field).includes(it));
  if (!allows('verbs', 'patch', 'update')) return;
  const isClusterWide = binding.kind === 'ClusterRoleBinding';
  const names = listAt(rule, 'resourceNames').filter((name) => typeof name === 'string');
  for (const type of SCALABLE) {
    const [group = '', kind = ''] = type.split('/');
    const plural = `${kind.toLowerCase()}s`;
    const coversScale = allows('resources', `${plural}/scale`, '*/scale');
    if (!allows('apiGroups', group) || !(coversScale || allows('resources', plural))) continue;
    const from = isClusterWide ? { file: owner.file, namespace: undefined } : binding;
    const workloads =
      names.length === 0
        ? inventory.neighbours(type, from)
        : names.flatMap((name) => inventory.resolve({ group, kind, name }, from));
    const [workload] = workloads;
    if (workload) yield { binding, workload, coversScale };
  }
}
