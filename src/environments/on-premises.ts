import type { OpenStudioServerProps } from 'cdk8s-openstudio-server';

// A cluster of your own, with several nodes and a default storage class.
export default {
  provider: 'on-premises',
  worker: { autoscaling: { minReplicas: 2, maxReplicas: 20 } },
} satisfies OpenStudioServerProps;
