import { k8s } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { intOrString } from '../../props/fields.js';
import type { AutoscaledDeployment } from '../../workload/autoscaled-deployment.js';
import { Manifest } from '../../workload/manifest.js';
import type { SERVICES } from '../contract.js';
import { type Installation, metadataFor } from '../installation.js';

export type AppService = (typeof SERVICES)[keyof typeof SERVICES];

export function containerPortOf({ portName, port }: AppService) {
  return { name: portName, containerPort: port };
}

/** The target is a number, so that pods from before an upgrade stay reachable whatever their ports are called. */
export function servicePortOf({ portName, port }: AppService): k8s.ServicePort {
  return { name: portName, port, targetPort: intOrString(port), protocol: 'TCP' };
}

export function addService(
  scope: Construct,
  installation: Installation,
  service: AppService,
  { selector }: AutoscaledDeployment,
  overrides: k8s.ServiceSpec = {},
): void {
  const metadata = metadataFor(installation, service.name);
  const spec = { selector, ports: [servicePortOf(service)], ...overrides };
  new Manifest(scope, `Service-${service.name}`, k8s.KubeService.manifest({ metadata, spec }));
}
