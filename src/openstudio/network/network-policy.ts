import { k8s } from 'cdk8s-plus-28';
import { intOrString } from '../../props/fields.js';
import { DEFAULT_KEDA_NAMESPACE } from '../../workload/guard/replica-guard.js';
import { SERVICES, type ServiceKey } from '../contract.js';
import { autoscalingOf, type Component, type PlainObject, type Site, selectorOf } from '../description/parts.js';
import { metadataFor } from '../installation.js';

const KEDA_TRIGGERS: Readonly<Partial<Record<ServiceKey, string>>> = { database: 'mongodb', queue: 'redis' };

/** Closes each server's pods to all but the components that use it, and to KEDA unless a trigger reads it. */
export function networkPolicies({ props, installation }: Site, components: readonly Component[]): PlainObject[] {
  if (props.networkPolicies === false) return [];
  const triggerTypes = components.flatMap((component) => {
    const keda = autoscalingOf(component)?.keda;
    return typeof keda === 'object' && 'triggers' in keda ? keda.triggers.map(({ type }) => type) : [];
  });
  const inStableOrder = components.toSorted((a, b) => (a.id < b.id ? -1 : 1));

  return components.flatMap((server) => {
    const { serves } = server;
    if (serves === undefined || serves === 'web') return [];
    const { name, port } = SERVICES[serves];
    const from: k8s.NetworkPolicyPeer[] = inStableOrder
      .filter(({ uses }) => uses?.includes(serves))
      .map((client) => ({ podSelector: { matchLabels: selectorOf(installation, client) } }));
    if (triggerTypes.some((type) => type === KEDA_TRIGGERS[serves])) {
      from.push(inNamespace(props.kedaNamespace ?? DEFAULT_KEDA_NAMESPACE));
    }
    const object = k8s.KubeNetworkPolicy.manifest({
      metadata: metadataFor(installation, name),
      spec: {
        podSelector: { matchLabels: selectorOf(installation, server) },
        policyTypes: ['Ingress'],
        ingress: [{ from, ports: [{ port: intOrString(port), protocol: 'TCP' }] }],
      },
    });
    return [{ id: `NetworkPolicy-${name}`, object }];
  });
}

function inNamespace(name: string): k8s.NetworkPolicyPeer {
  return { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } };
}
