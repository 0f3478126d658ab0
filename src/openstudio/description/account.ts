import { k8s } from 'cdk8s-plus-28';
import { retained } from '../../kubernetes/retention.js';
import { type Installation, metadataFor } from '../installation.js';
import { type Component, nameOf, type PlainObject } from './parts.js';

/** A component's ServiceAccount, which has its name, and the roles that hold its rights. */
export function accountObjects(installation: Installation, component: Component): PlainObject[] {
  const { account, isRetained } = component;
  if (!account) return [];
  const { id, rules, clusterWide } = account;
  const name = nameOf(component);
  const metadata = { ...metadataFor(installation, name), annotations: isRetained ? retained() : undefined };
  const binding = (kind: string, roleName: string) => ({
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind, name: roleName },
    subjects: [{ kind: 'ServiceAccount', name, namespace: installation.namespace }],
  });

  const objects = [{ id: `${id}Account`, object: k8s.KubeServiceAccount.manifest({ metadata }) }];
  if (rules) {
    objects.push(
      { id: `${id}Role`, object: k8s.KubeRole.manifest({ metadata, rules }) },
      { id: `${id}RoleBinding`, object: k8s.KubeRoleBinding.manifest({ metadata, ...binding('Role', name) }) },
    );
  }
  if (clusterWide) {
    const header = { metadata: { ...metadata, name: clusterWide.name, namespace: undefined } };
    objects.push(
      { id: `${id}ClusterRole`, object: k8s.KubeClusterRole.manifest({ ...header, rules: clusterWide.rules }) },
      {
        id: `${id}ClusterRoleBinding`,
        object: k8s.KubeClusterRoleBinding.manifest({ ...header, ...binding('ClusterRole', clusterWide.name) }),
      },
    );
  }
  return objects;
}
