import type { OpenStudioServerProps } from 'cdk8s-openstudio-server';

// Amazon EKS, with up to 20 workers on ordinary nodes and 500 more on spot nodes. Needs KEDA 2.17 and Karpenter.
export default {
  provider: 'aws',
  worker: {
    autoscaling: { minReplicas: 2, maxReplicas: 20, outstandingWork: true },
    nodeSelector: { 'karpenter.sh/capacity-type': 'on-demand' },
  },
  workerPools: {
    spot: {
      autoscaling: { minReplicas: 0, maxReplicas: 500, outstandingWork: true },
      nodeSelector: { 'karpenter.sh/capacity-type': 'spot' },
    },
  },
} satisfies OpenStudioServerProps;
