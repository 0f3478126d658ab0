import * as z from 'zod';

/** Where the cluster runs. `local` is for kind, minikube and Docker Desktop. */
export type Provider = 'local' | 'aws' | 'google' | 'azure' | 'openstack';

export const provider = z.enum(['local', 'aws', 'google', 'azure', 'openstack']);

interface Cloud {
  readonly provisioner: string;
  readonly parameters?: Readonly<Record<string, string>>;
  readonly internalLoadBalancer: Readonly<Record<string, string>>;
  readonly publicLoadBalancer?: Readonly<Record<string, string>>;
}

export const CLOUDS: Readonly<Record<Exclude<Provider, 'local'>, Cloud>> = {
  aws: {
    provisioner: 'ebs.csi.aws.com',
    parameters: { type: 'gp3' },
    // The built-in controller reads the first, the AWS Load Balancer Controller the second.
    internalLoadBalancer: {
      'service.beta.kubernetes.io/aws-load-balancer-internal': 'true',
      'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internal',
    },
    publicLoadBalancer: { 'service.beta.kubernetes.io/aws-load-balancer-scheme': 'internet-facing' },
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
  },
  // Volume types are named by each site, so its default type is used.
  openstack: {
    provisioner: 'cinder.csi.openstack.org',
    internalLoadBalancer: { 'service.beta.kubernetes.io/openstack-internal-load-balancer': 'true' },
  },
};
