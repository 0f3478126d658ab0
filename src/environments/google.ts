import type { OpenStudioServerProps } from 'cdk8s-openstudio-server';

// Google Kubernetes Engine.
export default {
  provider: 'google',
  worker: { autoscaling: { minReplicas: 2, maxReplicas: 20 } },
} satisfies OpenStudioServerProps;
