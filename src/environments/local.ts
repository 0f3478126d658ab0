import type { OpenStudioServerProps } from 'cdk8s-openstudio-server';

// kind, minikube or Docker Desktop, with 4 CPUs and 8 GiB.
export default {
  provider: 'local',
} satisfies OpenStudioServerProps;
