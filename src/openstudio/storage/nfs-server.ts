import { k8s } from 'cdk8s-plus-28';
import { retained } from '../../kubernetes/retention.js';
import { intOrString } from '../../props/fields.js';
import type { ComponentSettings } from '../model/component-settings.js';
import { type Installation, metadataFor } from '../model/installation.js';
import { type Component, fixedPods, nameOf, type PlainObject, selectorOf } from '../model/parts.js';
import { STAYS_ON_ITS_NODE } from '../workloads/drain.js';
import { NFS_EXPORT, PROVISIONER_PREFIX } from './nfs-disk.js';

const APP = 'nfs-server-provisioner';
const FIELD = ['sharedStorage', 'server'];

const PORTS = Object.entries({
  nfs: 2049,
  nlockmgr: 32803,
  mountd: 20048,
  rquotad: 875,
  rpcbind: 111,
  statd: 662,
}).flatMap(([name, port]) => [
  { name, port, protocol: 'TCP' as const },
  { name: `${name}-udp`, port, protocol: 'UDP' as const },
]);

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

/** The Helm subchart's rule, so that a live server keeps its name. */
function nfsServerName(releaseName: string): string {
  return releaseName.includes(APP) ? releaseName : `${releaseName}-${APP}`.slice(0, 63).replace(/-$/, '');
}

/**
 * The server, and the name that it provisions under.
 * All of it is retained: clients of a server that is gone hang for good, and volumes record its Service's address.
 */
export function nfsServer(
  installation: Installation,
  settings: ComponentSettings,
  diskClaimName: string,
  clusterWidePrefix: string,
): { server: Component; service: PlainObject; provisioner: string } {
  const name = settings.name ?? nfsServerName(installation.releaseName);
  const clusterWideName = clusterWidePrefix + name;
  const provisioner = PROVISIONER_PREFIX + clusterWideName.slice(0, 63).replace(/-+$/, '');

  const server: Component = {
    id: 'NfsServer',
    field: FIELD,
    settings,
    standardName: name,
    appLabel: APP,
    runsAs: fixedPods(),
    isRetained: true,
    account: { id: 'Nfs', rules: NAMESPACE_RULES, clusterWide: { name: clusterWideName, rules: CLUSTER_RULES } },
    requests: { cpu: '250m', memory: '1Gi' },
    pod: {
      terminationGracePeriodSeconds: 100,
      podAnnotations: STAYS_ON_ITS_NODE,
      volumes: [{ name: 'data', persistentVolumeClaim: { claimName: diskClaimName } }],
    },
    container: {
      name: APP,
      image: 'quay.io/kubernetes_incubator/nfs-provisioner:v2.3.0',
      // A disk gets another device number on another node, which would leave every client's file handles stale.
      args: [`-provisioner=${provisioner}`, '-device-based-fsids=false'],
      env: {
        POD_IP: { fieldRef: { fieldPath: 'status.podIP' } },
        POD_NAMESPACE: { fieldRef: { fieldPath: 'metadata.namespace' } },
        SERVICE_NAME: name,
      },
      ports: PORTS.map(({ port, ...rest }) => ({ ...rest, containerPort: port })),
      securityContext: { capabilities: { add: ['DAC_READ_SEARCH', 'SYS_RESOURCE'] } },
      volumeMounts: [{ name: 'data', mountPath: NFS_EXPORT }],
    },
  };
  const service = k8s.KubeService.manifest({
    metadata: { ...metadataFor(installation, name), annotations: retained() },
    spec: {
      selector: selectorOf(installation, server),
      ports: PORTS.map((port) => ({ ...port, targetPort: intOrString(port.name) })),
    },
  });
  const namedBy = settings.name === undefined ? ['releaseName'] : [...FIELD, 'name'];
  return { server, service: { id: 'NfsService', object: service, namedBy }, provisioner };
}

/** The server asks no client for a login. Nodes mount it for their pods, so no pod has to reach it. */
export function nfsPolicy(installation: Installation, server: Component, nodeRanges: readonly string[]): PlainObject {
  const object = k8s.KubeNetworkPolicy.manifest({
    metadata: metadataFor(installation, nameOf(server)),
    spec: {
      podSelector: { matchLabels: selectorOf(installation, server) },
      policyTypes: ['Ingress'],
      ingress: [{ from: nodeRanges.map((cidr) => ({ ipBlock: { cidr } })) }],
    },
  });
  return { id: 'NetworkPolicy-nfs', object, namedBy: [...FIELD, 'name'] };
}
