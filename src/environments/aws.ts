import type { OpenStudioServerProps } from 'cdk8s-openstudio-server';

// Amazon EKS.
export default {
  provider: 'aws',
  worker: { autoscaling: { minReplicas: 2, maxReplicas: 20 } },
} satisfies OpenStudioServerProps;
