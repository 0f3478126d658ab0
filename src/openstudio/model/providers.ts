import * as z from 'zod';

/** Where the cluster runs. `local` is one computer, and `on-premises` any cluster outside these clouds. */
export type Provider = 'local' | 'aws' | 'google' | 'azure' | 'openstack' | 'on-premises';

export const provider = z.enum(['local', 'aws', 'google', 'azure', 'openstack', 'on-premises']);

interface Cloud {
  readonly provisioner: string;
  readonly parameters?: Readonly<Record<string, string>>;
  readonly internalLoadBalancer: Readonly<Record<string, string>>;
  readonly publicLoadBalancer?: Readonly<Record<string, string>>;
  /** Keeps a load balancer on this port from dropping a request that has had no answer yet. */
  readonly longRequests?: (port: number) => Readonly<Record<string, string>>;
}

/** How long the app's clients wait for a download. */
const CLIENT_TIMEOUT_SECONDS = 3600;

export const CLOUDS: Readonly<Record<Exclude<Provider, 'local' | 'on-premises'>, Cloud>> = {
  aws: {
    provisioner: 'ebs.csi.aws.com',
    parameters: { type: 'gp3' },
    // The built-in controller reads the first, the AWS Load Balancer Controller the second.
    internalLoadBalancer: {
      'service.beta.kubernetes.io/aws-load-balancer-internal': 'true',
      'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internal',
    },
    publicLoadBalancer: { 'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internet-facing' },
    longRequests: (port) => ({
      'service.beta.kubernetes.io/aws-load-balancer-connection-idle-timeout': `${CLIENT_TIMEOUT_SECONDS}`,
      [`service.beta.kubernetes.io/aws-load-balancer-listener-attributes.TCP-${port}`]: `tcp.idle_timeout.seconds=${CLIENT_TIMEOUT_SECONDS}`,
    }),
  },
  google: {
    provisioner: 'pd.csi.storage.gke.io',
    parameters: { type: 'pd-ssd', 'replication-type': 'none' },
    internalLoadBalancer: {
      'cloud.google.com/load-balancer-type': 'Internal',
      'networking.gke.io/load-balancer-type': 'Internal',
    },
  },
  azure: {
    provisioner: 'disk.csi.azure.com',
    parameters: { skuName: 'StandardSSD_LRS' },
    internalLoadBalancer: { 'service.beta.kubernetes.io/azure-load-balancer-internal': 'true' },
    // Minutes. Older controllers refuse more than 30, and then make no load balancer.
    longRequests: () => ({ 'service.beta.kubernetes.io/azure-load-balancer-tcp-idle-timeout': '30' }),
  },
  // Volume types are named by each site, so its default type is used.
  openstack: {
    provisioner: 'cinder.csi.openstack.org',
    internalLoadBalancer: { 'service.beta.kubernetes.io/openstack-internal-load-balancer': 'true' },
    longRequests: () => ({
      'loadbalancer.openstack.org/timeout-client-data': `${CLIENT_TIMEOUT_SECONDS * 1000}`,
      'loadbalancer.openstack.org/timeout-member-data': `${CLIENT_TIMEOUT_SECONDS * 1000}`,
    }),
  },
};

/** Whether we know the cluster's disk driver and load balancers. */
export function isCloud(name: unknown): name is keyof typeof CLOUDS {
  return typeof name === 'string' && Object.hasOwn(CLOUDS, name);
}
