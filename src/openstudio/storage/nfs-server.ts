import { k8s } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { retained } from '../../kubernetes/retention.js';
import { intOrString } from '../../props/fields.js';
import { AutoscaledDeployment } from '../../workload/autoscaled-deployment.js';
import { Manifest } from '../../workload/manifest.js';
import { type ComponentSettings, componentProps } from '../component.js';
import { type Installation, metadataFor } from '../installation.js';
import { addNfsAccount } from './nfs-rights.js';

const APP = 'nfs-server-provisioner';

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

interface NfsServerProps extends ComponentSettings {
  readonly diskClaimName: string;
  /** Keeps the cluster-wide names of two installations apart. */
  readonly clusterWidePrefix: string;
}

/** The Helm subchart's rule, so that a live server keeps its name. */
function nfsServerName(releaseName: string): string {
  return releaseName.includes(APP) ? releaseName : `${releaseName}-${APP}`.slice(0, 63).replace(/-$/, '');
}

/**
 * Adds the server, and returns the name it provisions under.
 * All of it is retained: clients of a server that is gone hang for good, and volumes record its Service's address.
 */
export function addNfsServer(scope: Construct, installation: Installation, props: NfsServerProps): string {
  const name = props.name ?? nfsServerName(installation.releaseName);
  const clusterWideName = props.clusterWidePrefix + name;
  const provisioner = `cluster.local/${clusterWideName.slice(0, 63).replace(/-+$/, '')}`;

  const deployment = new AutoscaledDeployment(scope, 'NfsServer', {
    ...componentProps(installation, props, {
      name,
      appLabel: APP,
      annotations: retained(props.annotations),
      requests: { cpu: '250m', memory: '1Gi' },
      serviceAccount: addNfsAccount(scope, installation, name, clusterWideName),
      automountServiceAccountToken: true,
      terminationGracePeriodSeconds: 100,
      volumes: [{ name: 'data', persistentVolumeClaim: { claimName: props.diskClaimName } }],
      container: {
        name: APP,
        image: 'quay.io/kubernetes_incubator/nfs-provisioner:v2.3.0',
        args: [`-provisioner=${provisioner}`],
        env: {
          POD_IP: { fieldRef: { fieldPath: 'status.podIP' } },
          POD_NAMESPACE: { fieldRef: { fieldPath: 'metadata.namespace' } },
          SERVICE_NAME: name,
        },
        ports: PORTS.map(({ port, ...rest }) => ({ ...rest, containerPort: port })),
        securityContext: { capabilities: { add: ['DAC_READ_SEARCH', 'SYS_RESOURCE'] } },
        volumeMounts: [{ name: 'data', mountPath: '/export' }],
      },
    }),
    replicas: 1,
  });

  const service = k8s.KubeService.manifest({
    metadata: { ...metadataFor(installation, name), annotations: retained() },
    spec: {
      selector: deployment.selector,
      ports: PORTS.map((port) => ({ ...port, targetPort: intOrString(port.name) })),
    },
  });
  new Manifest(scope, 'NfsService', service);
  return provisioner;
}
