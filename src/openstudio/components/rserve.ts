import type { Construct } from 'constructs';
import { AutoscaledDeployment } from '../../workload/autoscaled-deployment.js';
import { type ComponentSettings, componentProps } from '../component.js';
import { SERVICES, WORKLOAD_NAMES } from '../contract.js';
import type { Installation } from '../installation.js';
import { addService, containerPortOf } from '../network/service.js';
import { appEnv, sharedMount, sharedMountProbe, sharedVolume } from './app-container.js';

interface RserveProps extends ComponentSettings {
  readonly datapointsInFlight: number;
  readonly sharedClaimName: string;
}

/** The R server that drives sampling and optimisation algorithms. */
export function addRserve(scope: Construct, installation: Installation, props: RserveProps): AutoscaledDeployment {
  const deployment = new AutoscaledDeployment(scope, 'Rserve', {
    ...componentProps(installation, props, {
      name: WORKLOAD_NAMES.rserve,
      requests: { cpu: '1', memory: '2Gi' },
      terminationGracePeriodSeconds: 60,
      volumes: [sharedVolume(props.sharedClaimName)],
      container: {
        name: 'rserve',
        image: `nrel/openstudio-rserve:${installation.version}`,
        env: { ...appEnv(installation), OS_SERVER_NUMBER_OF_WORKERS: String(props.datapointsInFlight) },
        ports: [containerPortOf(SERVICES.rserve)],
        volumeMounts: [sharedMount],
        livenessProbe: sharedMountProbe,
      },
    }),
    replicas: 1,
  });
  addService(scope, installation, SERVICES.rserve, deployment);
  return deployment;
}
