import { k8s } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { intOrString } from '../../props/fields.js';
import type { AutoscaledDeployment } from '../../workload/autoscaled-deployment.js';
import { Manifest } from '../../workload/manifest.js';
import { type Installation, metadataFor } from '../installation.js';
import type { AppService } from './service.js';

interface Access {
  readonly service: AppService;
  readonly server: AutoscaledDeployment;
  readonly clients: readonly AutoscaledDeployment[];
  readonly clientNamespace?: string;
}

/** Closes a server's pods to all but its clients. */
export function addNetworkPolicy(scope: Construct, installation: Installation, access: Access): void {
  const { service, server, clients, clientNamespace } = access;
  const from: k8s.NetworkPolicyPeer[] = clients.map(({ selector }) => ({ podSelector: { matchLabels: selector } }));
  if (clientNamespace !== undefined) {
    from.push({ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': clientNamespace } } });
  }
  const policy = k8s.KubeNetworkPolicy.manifest({
    metadata: metadataFor(installation, service.name),
    spec: {
      podSelector: { matchLabels: server.selector },
      policyTypes: ['Ingress'],
      ingress: [{ from, ports: [{ port: intOrString(service.port), protocol: 'TCP' }] }],
    },
  });
  new Manifest(scope, `NetworkPolicy-${service.name}`, policy);
}
