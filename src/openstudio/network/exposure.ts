import { k8s } from 'cdk8s-plus-28';
import { SERVICES } from '../app/contract.js';
import { type Installation, metadataFor } from '../model/installation.js';
import type { PlainObject } from '../model/parts.js';
import { CLOUDS, isCloud, type Provider } from '../model/providers.js';
import {
  type Exposure,
  type IngressExposure,
  type InternalLoadBalancer,
  isLoadBalancer,
  type PublicLoadBalancer,
} from './exposure-props.js';
import { gatewayRoute } from './gateway-route.js';
import { appService, servicePortOf } from './service.js';

export interface Access {
  readonly provider: Provider;
  readonly exposure?: Exposure | readonly Exposure[];
}

type Selector = Readonly<Record<string, string>>;

export function waysIn({ provider, exposure }: Access): readonly Exposure[] {
  return [exposure ?? { type: isCloud(provider) ? 'internalLoadBalancer' : 'clusterOnly' }].flat();
}

/** The `web` Service, and each way in from outside the cluster. */
export function webRoutes(installation: Installation, selector: Selector, access: Access): PlainObject[] {
  const ways = waysIn(access);
  const viaNodes = ways.find((way) => way.type === 'nodePort');
  const nodePorts = viaNodes && { type: 'NodePort', ports: [{ ...servicePortOf('web'), nodePort: viaNodes.nodePort }] };
  const outerRoutes = ways.flatMap((way, index): PlainObject[] => {
    if (way.type === 'ingress') return [{ id: 'Ingress', object: ingress(installation, way) }];
    if (way.type === 'gateway') return [{ id: 'Route', object: gatewayRoute(installation, access.provider, way) }];
    if (!isLoadBalancer(way)) return [];
    const namedBy = Array.isArray(access.exposure) ? ['exposure', index, 'name'] : ['exposure', 'name'];
    return [{ id: 'LoadBalancer', object: loadBalancer(installation, selector, access.provider, way), namedBy }];
  });
  return [appService(installation, 'web', { selector, ...nodePorts }), ...outerRoutes];
}

function loadBalancer(
  installation: Installation,
  selector: Selector,
  provider: Provider,
  settings: InternalLoadBalancer | PublicLoadBalancer,
): PlainObject['object'] {
  const { name = 'ingress-load-balancer', port = SERVICES.web.port, portName = SERVICES.web.portName } = settings;
  const cloud = isCloud(provider) ? CLOUDS[provider] : undefined;
  const ofProvider = { ...cloud?.[settings.type], ...cloud?.longRequests?.(port) };
  return k8s.KubeService.manifest({
    metadata: { ...metadataFor(installation, name), annotations: { ...ofProvider, ...settings.annotations } },
    spec: {
      type: 'LoadBalancer',
      selector,
      ports: [{ ...servicePortOf('web'), name: portName, port }],
      externalTrafficPolicy: settings.externalTrafficPolicy ?? 'Local',
      loadBalancerSourceRanges: settings.sourceRanges?.slice(),
    },
  });
}

function ingress(installation: Installation, settings: IngressExposure): PlainObject['object'] {
  const { host, ingressClassName, tlsSecretName, annotations } = settings;
  const backend = { service: { name: SERVICES.web.name, port: { number: SERVICES.web.port } } };
  return k8s.KubeIngress.manifest({
    metadata: { ...metadataFor(installation, SERVICES.web.name), annotations },
    spec: {
      ingressClassName,
      tls: tlsSecretName === undefined ? undefined : [{ hosts: [host], secretName: tlsSecretName }],
      rules: [{ host, http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }],
    },
  });
}
