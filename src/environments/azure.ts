import type { OpenStudioServerProps } from 'cdk8s-openstudio-server';

// Azure Kubernetes Service.
export default {
  provider: 'azure',
  worker: { autoscaling: { minReplicas: 2, maxReplicas: 20 } },
} satisfies OpenStudioServerProps;
