import type { Construct } from 'constructs';
import * as z from 'zod';
import { toMebibytes } from '../../kubernetes/quantity.js';
import { amountOf, wholeNumber } from '../../props/fields.js';
import { type Input, refuse } from '../../props/validate.js';
import { AutoscaledDeployment } from '../../workload/autoscaled-deployment.js';
import { requested } from '../../workload/pod/resources.js';
import { componentProps, componentSettings } from '../component.js';
import { WORKLOAD_NAMES } from '../contract.js';
import { serverImage } from '../images.js';
import type { Installation } from '../installation.js';
import type { Provider } from '../providers.js';
import { appEnv, sharedMount, sharedMountProbe, sharedVolume } from './app-container.js';
import { drainHook, drainSettings, gracePeriod } from './drain.js';

export const DEFAULT_BACKGROUND_PROCESSES = 30;
const LOCAL_BACKGROUND_PROCESSES = 2;
export const BACKGROUND_PROCESS_MIB = 335;

export const webBackgroundSettings = componentSettings.extend({
  /**
   * Resque processes, each of 335 MiB. The default memory request follows it.
   * @default 30, or 2 for the local provider
   */
  processes: wholeNumber(1, 10_000).optional(),
  /**
   * Accepts a memory request or limit too small for `processes`.
   * @default false
   */
  allowLowMemory: z.boolean().optional(),
  /** @default 1 */
  replicas: wholeNumber(0).optional(),
  /**
   * Accepts more than one pod, which the app's maintainers do not support.
   * @default false
   */
  allowMultiplePods: z.boolean().optional(),
  /** @default 15000, a little over 4 hours */
  terminationGracePeriodSeconds: gracePeriod,
});

interface WebBackgroundSettings extends Input<typeof webBackgroundSettings> {}

export function backgroundProcesses(props: { provider: Provider; webBackground?: { processes?: number } }): number {
  const byDefault = props.provider === 'local' ? LOCAL_BACKGROUND_PROCESSES : DEFAULT_BACKGROUND_PROCESSES;
  return props.webBackground?.processes ?? byDefault;
}

/** Needs the provider's default process count, so the server calls it. */
export function checkWebBackground(
  settings: z.output<typeof webBackgroundSettings>,
  processes: number,
  context: z.RefinementCtx,
): void {
  const { resources, allowLowMemory, replicas = 1, allowMultiplePods } = settings;
  if (replicas > 1 && !allowMultiplePods) {
    const fix = 'raise processes instead, or accept the risk with allowMultiplePods: true';
    refuse(context, ['webBackground', 'replicas'], `expected 0 or 1, as the app supports a single pod; ${fix}`);
  }
  const memory = requested(resources, 'memory');
  const neededMib = processes * BACKGROUND_PROCESS_MIB;
  if (memory && !allowLowMemory && toMebibytes(amountOf(memory)) < neededMib) {
    refuse(
      context,
      ['webBackground', 'resources', resources?.requests?.memory ? 'requests' : 'limits', 'memory'],
      `expected at least ${neededMib}Mi for ${processes} processes; raise it, leave it out, or lower processes`,
    );
  }
}

interface WebBackgroundProps extends WebBackgroundSettings {
  readonly processes: number;
  readonly datapointsInFlight: number;
  readonly sharedClaimName: string;
}

/** The processes that expand analyses into datapoints and carry out deletions. */
export function addWebBackground(
  scope: Construct,
  installation: Installation,
  props: WebBackgroundProps,
): AutoscaledDeployment {
  return new AutoscaledDeployment(scope, 'WebBackground', {
    ...componentProps(installation, props, {
      name: WORKLOAD_NAMES.webBackground,
      // The rake task that starts the processes loads the app too.
      requests: { cpu: '250m', memory: `${(props.processes + 1) * BACKGROUND_PROCESS_MIB}Mi` },
      ...drainSettings(props.terminationGracePeriodSeconds),
      volumes: [sharedVolume(props.sharedClaimName)],
      container: {
        name: 'web-background',
        image: serverImage(installation),
        // As PID 1, bash ignores TERM. Without the trailing exit it would hand that place to rake, which does not.
        command: ['/bin/bash', '-c', 'cd /opt/openstudio/server && bundle exec rake environment resque:workers; exit'],
        env: {
          ...appEnv(installation),
          QUEUES: 'background,analyses',
          COUNT: String(props.processes),
          OS_SERVER_NUMBER_OF_WORKERS: String(props.datapointsInFlight),
        },
        volumeMounts: [sharedMount],
        livenessProbe: sharedMountProbe,
        lifecycle: drainHook,
      },
    }),
    replicas: props.replicas ?? 1,
  });
}
