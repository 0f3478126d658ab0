import type { OpenStudioServerProps } from 'cdk8s-openstudio-server';

// Kubernetes on OpenStack, with Cinder and Octavia.
export default {
  provider: 'openstack',
  worker: { autoscaling: { minReplicas: 2, maxReplicas: 20 } },
} satisfies OpenStudioServerProps;
