import type { KubeObject } from '../manifests/object.js';

// What a pod refers to comes before it, and what refers to a workload comes after. Other kinds go last.
const KINDS = [
  'Namespace',
  'PriorityClass',
  'StorageClass',
  'ServiceAccount',
  'ClusterRole',
  'ClusterRoleBinding',
  'Role',
  'RoleBinding',
  'PersistentVolumeClaim',
  'NetworkPolicy',
  'Service',
  'Deployment',
  'Ingress',
  'TriggerAuthentication',
];

export function inApplyOrder(objects: readonly KubeObject[]): KubeObject[] {
  const rank = ({ kind }: KubeObject) => (KINDS.includes(kind) ? KINDS.indexOf(kind) : KINDS.length);
  return objects.toSorted((a, b) => rank(a) - rank(b));
}
