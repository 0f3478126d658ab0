import { k8s, ServiceAccount } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { retained } from '../../kubernetes/retention.js';
import { ClusterManifest, Manifest } from '../../workload/manifest.js';
import { type Installation, metadataFor } from '../installation.js';

const READ = ['get', 'list', 'watch'];

const CLUSTER_RULES: k8s.PolicyRule[] = [
  { apiGroups: [''], resources: ['persistentvolumes'], verbs: [...READ, 'create', 'delete'] },
  { apiGroups: [''], resources: ['persistentvolumeclaims'], verbs: [...READ, 'update'] },
  { apiGroups: ['storage.k8s.io'], resources: ['storageclasses'], verbs: READ },
  { apiGroups: [''], resources: ['events'], verbs: ['list', 'watch', 'create', 'update', 'patch'] },
];

// It looks up its own Service, and elects a leader through an Endpoints object, both in its own namespace.
const NAMESPACE_RULES: k8s.PolicyRule[] = [
  { apiGroups: [''], resources: ['services'], verbs: ['get'] },
  { apiGroups: [''], resources: ['endpoints'], verbs: [...READ, 'create', 'update', 'patch'] },
];

/** The NFS provisioner's account: the only one in an installation that talks to the API server. */
export function addNfsAccount(scope: Construct, installation: Installation, name: string, clusterWideName: string) {
  const metadata = { ...metadataFor(installation, name), annotations: retained() };
  const clusterMetadata = { ...metadata, name: clusterWideName, namespace: undefined };
  const binding = (kind: string, roleName: string) => ({
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind, name: roleName },
    subjects: [{ kind: 'ServiceAccount', name, namespace: installation.namespace }],
  });

  new Manifest(scope, 'NfsAccount', k8s.KubeServiceAccount.manifest({ metadata }));
  new Manifest(scope, 'NfsRole', k8s.KubeRole.manifest({ metadata, rules: NAMESPACE_RULES }));
  new Manifest(scope, 'NfsRoleBinding', k8s.KubeRoleBinding.manifest({ metadata, ...binding('Role', name) }));
  new ClusterManifest(
    scope,
    'NfsClusterRole',
    k8s.KubeClusterRole.manifest({ metadata: clusterMetadata, rules: CLUSTER_RULES }),
  );
  new ClusterManifest(
    scope,
    'NfsClusterRoleBinding',
    k8s.KubeClusterRoleBinding.manifest({ metadata: clusterMetadata, ...binding('ClusterRole', clusterWideName) }),
  );
  return ServiceAccount.fromServiceAccountName(scope, 'NfsAccountReference', name);
}
