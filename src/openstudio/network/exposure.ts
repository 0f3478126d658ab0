import { k8s } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import * as z from 'zod';
import { annotations, matching, objectName, port, portName, serviceName } from '../../props/fields.js';
import { type Input, refuse, refuseRepeats } from '../../props/validate.js';
import type { AutoscaledDeployment } from '../../workload/autoscaled-deployment.js';
import { Manifest } from '../../workload/manifest.js';
import { SERVICES } from '../contract.js';
import { type Installation, metadataFor } from '../installation.js';
import { CLOUDS, type Provider } from '../providers.js';
import { addService, servicePortOf } from './service.js';

const SOURCE_RANGES = "expected the address ranges that may connect, such as ['203.0.113.0/24']; the app has no login";

const sourceRange = z
  .string()
  .refine((range) => z.cidrv4().safeParse(range).success || z.cidrv6().safeParse(range).success, {
    error: "expected an address range such as '203.0.113.0/24'",
  });
const sourceRanges = z.array(sourceRange, SOURCE_RANGES).min(1, SOURCE_RANGES);

const loadBalancer = {
  /** @default 'ingress-load-balancer' */
  name: serviceName
    .refine((name) => Object.values(SERVICES).every((service) => service.name !== name), {
      error: "expected a name that none of the app's own Services has",
    })
    .optional(),
  /** @default 80 */
  port: port.optional(),
  /** @default 'http' */
  portName: portName.optional(),
  /** @default 'Local' */
  externalTrafficPolicy: z.enum(['Local', 'Cluster']).optional(),
  /** Added to the provider's. */
  annotations: annotations.optional(),
};

const route = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('clusterOnly') }),
  z.strictObject({
    type: z.literal('nodePort'),
    /** @default the cluster picks one */
    nodePort: port.optional(),
  }),
  z.strictObject({ type: z.literal('internalLoadBalancer'), ...loadBalancer, sourceRanges: sourceRanges.optional() }),
  z.strictObject({ type: z.literal('publicLoadBalancer'), ...loadBalancer, sourceRanges }),
  z.strictObject({
    type: z.literal('ingress'),
    host: matching(
      '(?:\\*\\.)?(?:[a-z0-9][-a-z0-9]*\\.)*[a-z][-a-z0-9]*',
      "a host name such as 'openstudio.example.com'",
    ),
    /** @default the cluster's default class */
    ingressClassName: objectName.optional(),
    /** @default plain HTTP */
    tlsSecretName: objectName.optional(),
    annotations: annotations.optional(),
  }),
]);

type Exposure = Input<typeof route>;

type LoadBalancer = Extract<Exposure, { type: 'internalLoadBalancer' | 'publicLoadBalancer' }>;

const isLoadBalancer = (way: Exposure): way is LoadBalancer => way.type.endsWith('LoadBalancer');

export const exposure = z.union([
  route,
  z.array(route).superRefine((routes, context) => {
    refuseRepeats(
      context,
      routes.map((way, index) => [isLoadBalancer(way) ? 'loadBalancer' : way.type, [index, 'type']]),
    );
    if (routes.length > 1 && routes.some(({ type }) => type === 'clusterOnly')) {
      refuse(context, [], "expected 'clusterOnly' alone, or a list without it");
    }
  }),
]);

/** An internal load balancer is a public one but for the provider's annotations. */
export function checkExposure(
  props: { provider?: Provider; exposure?: z.output<typeof exposure> },
  context: z.RefinementCtx,
): void {
  const isInternal = [props.exposure ?? []].flat().some(({ type }) => type === 'internalLoadBalancer');
  if (isInternal && (props.provider ?? 'local') === 'local') {
    refuse(
      context,
      ['exposure'],
      "but only a cloud provider can keep a load balancer internal; set one, or use 'nodePort'",
    );
  }
}

/** Adds the `web` Service, and each way in from outside the cluster. */
export function exposeWeb(
  scope: Construct,
  installation: Installation,
  web: AutoscaledDeployment,
  { provider = 'local', exposure }: { provider?: Provider; exposure?: Exposure | readonly Exposure[] },
): void {
  const routes = [exposure ?? { type: provider === 'local' ? 'clusterOnly' : 'internalLoadBalancer' }].flat();
  const viaNodes = routes.find((way) => way.type === 'nodePort');
  const nodePorts = viaNodes && {
    type: 'NodePort',
    ports: [{ ...servicePortOf(SERVICES.web), nodePort: viaNodes.nodePort }],
  };
  addService(scope, installation, SERVICES.web, web, nodePorts);

  for (const way of routes) {
    if (isLoadBalancer(way)) addLoadBalancer(scope, installation, web, provider, way);
    if (way.type === 'ingress') addIngress(scope, installation, way);
  }
}

function addLoadBalancer(
  scope: Construct,
  installation: Installation,
  { selector }: AutoscaledDeployment,
  provider: Provider,
  settings: LoadBalancer,
): void {
  const { name = 'ingress-load-balancer', port = SERVICES.web.port, portName = SERVICES.web.portName } = settings;
  const ofProvider = provider === 'local' ? {} : CLOUDS[provider][settings.type];
  const service = k8s.KubeService.manifest({
    metadata: { ...metadataFor(installation, name), annotations: { ...ofProvider, ...settings.annotations } },
    spec: {
      type: 'LoadBalancer',
      selector,
      ports: [{ ...servicePortOf(SERVICES.web), name: portName, port }],
      externalTrafficPolicy: settings.externalTrafficPolicy ?? 'Local',
      loadBalancerSourceRanges: settings.sourceRanges?.slice(),
    },
  });
  new Manifest(scope, 'LoadBalancer', service);
}

function addIngress(
  scope: Construct,
  installation: Installation,
  settings: Extract<Exposure, { type: 'ingress' }>,
): void {
  const { host, ingressClassName, tlsSecretName, annotations } = settings;
  const backend = { service: { name: SERVICES.web.name, port: { number: SERVICES.web.port } } };
  const ingress = k8s.KubeIngress.manifest({
    metadata: { ...metadataFor(installation, SERVICES.web.name), annotations },
    spec: {
      ingressClassName,
      tls: tlsSecretName === undefined ? undefined : [{ hosts: [host], secretName: tlsSecretName }],
      rules: [{ host, http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }],
    },
  });
  new Manifest(scope, 'Ingress', ingress);
}
