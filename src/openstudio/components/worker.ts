import { Construct } from 'constructs';
import { positiveQuantity, wholeNumber } from '../../props/fields.js';
import { type Input, validate } from '../../props/validate.js';
import { AutoscaledDeployment } from '../../workload/autoscaled-deployment.js';
import { type Strategy, strategy } from '../../workload/rollout.js';
import { checkOneOwner } from '../../workload/scaling/replica-owner.js';
import { checkMeasuredRequests, componentProps, componentSettings } from '../component.js';
import { DATA_PATH, WORKLOAD_NAMES } from '../contract.js';
import { serverImage } from '../images.js';
import { type InstallationSettings, installationOf, installationSettings } from '../installation.js';
import { appEnv } from './app-container.js';
import { drainHook, drainSettings, gracePeriod } from './drain.js';
import { DEFAULT_WORKER_BOUNDS, type WorkerCount, workerAutoscaling, workerCount } from './worker-scaling.js';

const workerFields = componentSettings.extend({
  /**
   * How long a stopping worker may take to finish its simulation.
   * @default 15000, a little over 4 hours
   */
  terminationGracePeriodSeconds: gracePeriod,
  /** @default no cap on a worker's scratch space */
  scratchSizeLimit: positiveQuantity.optional(),
});

interface WorkerFields extends Input<typeof workerFields> {
  /** @default a rolling update, a quarter of the fleet at a time */
  readonly strategy?: Strategy;
}

/** Without `replicas` or `autoscaling`: 2 to 20 workers, at 50% CPU. */
export type WorkerSettings = WorkerFields & WorkerCount;

export type OpenStudioWorkerProps = InstallationSettings & WorkerSettings;

export const workerSettings = workerFields
  .extend({
    strategy: strategy.optional(),
    replicas: wholeNumber(0).optional(),
    autoscaling: workerAutoscaling.optional(),
  })
  .superRefine(checkOneOwner)
  .superRefine((props, context) => {
    if (props.replicas !== undefined || props.autoscaling?.outstandingWork) return;
    checkMeasuredRequests(props, props.autoscaling ?? DEFAULT_WORKER_BOUNDS, context);
  });

const workerProps = workerSettings.safeExtend(installationSettings.shape);

/** The simulation workers. Each runs one job at a time, and finishes it before it stops. */
export class OpenStudioWorker extends Construct {
  readonly deployment: AutoscaledDeployment;

  constructor(scope: Construct, id: string, props: OpenStudioWorkerProps = {}) {
    validate(`OpenStudioWorker '${id}'`, workerProps, props);
    super(scope, id);
    const installation = installationOf(this, props);
    const name = props.name ?? WORKLOAD_NAMES.worker;
    // Scratch space is never shared: on NFS, inputs get corrupted and stale locks trap workers.
    const scratch = { name: 'osdata-worker', emptyDir: { sizeLimit: props.scratchSizeLimit } };

    this.deployment = new AutoscaledDeployment(this, 'Resource', {
      ...componentProps(installation, props, {
        name,
        nodeGroup: 'worker',
        requests: { cpu: '700m', memory: '900Mi' },
        strategy: props.strategy ?? { type: 'RollingUpdate' },
        ...drainSettings(props.terminationGracePeriodSeconds),
        volumes: [scratch],
        container: {
          name: 'worker',
          image: serverImage(installation),
          command: ['/usr/local/bin/start-workers'],
          env: { ...appEnv(installation), QUEUES: 'requeued,simulations', COUNT: '1' },
          volumeMounts: [{ name: scratch.name, mountPath: DATA_PATH }],
          lifecycle: drainHook,
        },
      }),
      ...workerCount(installation, name, props),
    });
  }
}
