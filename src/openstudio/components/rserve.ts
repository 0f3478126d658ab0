import { type Component, fixedPods, type Part, type Site, selectorOf } from '../description/parts.js';
import { appService, containerPortOf } from '../network/service.js';
import { appEnv, sharedMountProbe } from './app-container.js';
import { datapointsInFlight } from './web-background.js';

/** The R server that drives sampling and optimisation algorithms. */
export function describeRserve({ props, installation }: Site): Part[] {
  const rserve: Component = {
    id: 'Rserve',
    field: ['rserve'],
    settings: props.rserve ?? {},
    standardName: 'rserve',
    runsAs: fixedPods(),
    serves: 'rserve',
    uses: ['web', 'sharedVolume'],
    requests: installation.isSmall ? { cpu: '250m', memory: '512Mi' } : { cpu: '1', memory: '2Gi' },
    pod: { terminationGracePeriodSeconds: 60 },
    container: {
      name: 'rserve',
      image: `nrel/openstudio-rserve:${installation.version}`,
      env: { ...appEnv(installation), OS_SERVER_NUMBER_OF_WORKERS: String(datapointsInFlight(props)) },
      ports: [containerPortOf('rserve')],
      livenessProbe: sharedMountProbe,
    },
  };
  return [rserve, appService(installation, 'rserve', { selector: selectorOf(installation, rserve) })];
}
