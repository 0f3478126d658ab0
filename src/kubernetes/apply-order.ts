import type { KubeObject } from '../manifests/object.js';

// What a pod refers to comes before it, and what refers to a workload comes after. Other kinds go last.
const KINDS = [
  'Namespace',
  'CustomResourceDefinition',
  'ResourceQuota',
  'LimitRange',
  'PriorityClass',
  'RuntimeClass',
  'StorageClass',
  'ServiceAccount',
  'ClusterRole',
  'ClusterRoleBinding',
  'Role',
  'RoleBinding',
  'Secret',
  'SealedSecret',
  'ExternalSecret',
  'ConfigMap',
  'PersistentVolume',
  'PersistentVolumeClaim',
  'NetworkPolicy',
  'Service',
  // A node's agents, then the servers, then the tasks that call on them.
  'DaemonSet',
  'StatefulSet',
  'Deployment',
  'ReplicaSet',
  'ReplicationController',
  'Pod',
  'Job',
  'CronJob',
  'Ingress',
  'Gateway',
  'HTTPRoute',
  'TriggerAuthentication',
];

export function inApplyOrder(objects: readonly KubeObject[]): KubeObject[] {
  const rank = ({ kind }: KubeObject) => (KINDS.includes(kind) ? KINDS.indexOf(kind) : KINDS.length);
  return objects.toSorted((a, b) => rank(a) - rank(b));
}
