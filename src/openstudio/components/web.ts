import { Construct } from 'constructs';
import * as z from 'zod';
import { toMebibytes } from '../../kubernetes/quantity.js';
import { amountOf, objectName, wholeNumber } from '../../props/fields.js';
import { type Input, refuse, validate } from '../../props/validate.js';
import { AutoscaledDeployment } from '../../workload/autoscaled-deployment.js';
import { requested } from '../../workload/pod/resources.js';
import { type Autoscaling, autoscaling } from '../../workload/scaling/autoscaling.js';
import { checkOneOwner, isAutoscaled, type OptionalCount } from '../../workload/scaling/replica-owner.js';
import { checkMeasuredRequests, componentProps, componentSettings } from '../component.js';
import { SERVICES, WORKLOAD_NAMES } from '../contract.js';
import { serverImage } from '../images.js';
import { installationOf, installationSettings } from '../installation.js';
import { checkExposure, exposeWeb, exposure } from '../network/exposure.js';
import { containerPortOf } from '../network/service.js';
import { provider } from '../providers.js';
import { appEnv, SHARED_CLAIM_NAME, sharedMount, sharedMountProbe, sharedVolume } from './app-container.js';
import { DEFAULT_BACKGROUND_PROCESSES } from './web-background.js';
import { DEFAULT_WORKER_BOUNDS } from './worker-scaling.js';

const DEFAULT_REQUESTS = { cpu: '1', memory: '2Gi' };
const DEFAULT_PROCESS_MIB = 250;
const PASSENGER_SHARE_OF_MEMORY = 0.75;

const webFields = componentSettings.extend({
  /**
   * Accepts more than one web pod, although the app's file locks are not safe across pods.
   * @default false
   */
  allowMultiplePods: z.boolean().optional(),
  /** @default 250 */
  memoryPerProcessMib: wholeNumber(1).optional(),
  /**
   * `MAX_POOL`, the number of web processes.
   * @default as many as fit three quarters of the memory request
   */
  maxPool: wholeNumber(1).optional(),
  /**
   * `MAX_REQUESTS`, the length of the request queue.
   * @default 5% above the most workers there can be
   */
  maxRequests: wholeNumber(1).optional(),
});

/** What OpenStudioServer works out for its web pod. */
const webContext = installationSettings.extend({
  /** @default 'local' */
  provider: provider.optional(),
  /** @default an internal load balancer on a cloud, else cluster only */
  exposure: exposure.optional(),
  /** @default 20 */
  maxWorkers: wholeNumber(0).optional(),
  /** @default 30 */
  datapointsInFlight: wholeNumber(1).optional(),
  /** @default 'nfs-pvc' */
  sharedClaimName: objectName.optional(),
});

interface WebFields extends Input<typeof webFields> {}
interface WebContext extends Input<typeof webContext> {}

/** Without `replicas` or `autoscaling`: one fixed pod. */
export type WebSettings = WebFields & OptionalCount<Autoscaling>;

export type OpenStudioWebProps = WebContext & WebSettings;

export const webSettings = webFields
  .extend({ replicas: wholeNumber(0).optional(), autoscaling: autoscaling.optional() })
  .superRefine(checkOneOwner)
  .superRefine((props, context) => props.autoscaling && checkMeasuredRequests(props, props.autoscaling, context))
  .superRefine(({ replicas = 1, autoscaling, allowMultiplePods }, context) => {
    if ((autoscaling?.maxReplicas ?? replicas) <= 1 || allowMultiplePods) return;
    refuse(
      context,
      autoscaling ? ['autoscaling', 'maxReplicas'] : ['replicas'],
      "expected at most 1, as the app's file locks are not safe across pods; give web more memory instead, " +
        'or accept the risk with allowMultiplePods: true',
    );
  });

const webProps = webSettings.safeExtend(webContext.shape).superRefine(checkExposure);

/** The web application, its Service, and the way in from outside. */
export class OpenStudioWeb extends Construct {
  readonly deployment: AutoscaledDeployment;

  constructor(scope: Construct, id: string, props: OpenStudioWebProps = {}) {
    const { replicas = 1, autoscaling } = validate(`OpenStudioWeb '${id}'`, webProps, props);
    super(scope, id);
    const installation = installationOf(this, props);
    const mayOverlap = (autoscaling?.maxReplicas ?? replicas) > 1;

    this.deployment = new AutoscaledDeployment(this, 'Resource', {
      ...componentProps(installation, props, {
        name: WORKLOAD_NAMES.web,
        requests: DEFAULT_REQUESTS,
        strategy: { type: mayOverlap ? 'RollingUpdate' : 'Recreate' },
        terminationGracePeriodSeconds: 60,
        volumes: [sharedVolume(props.sharedClaimName ?? SHARED_CLAIM_NAME)],
        container: {
          name: 'web',
          image: serverImage(installation),
          command: ['/usr/local/bin/rails-entrypoint', '/usr/local/bin/start-server'],
          env: {
            ...appEnv(installation),
            QUEUES: 'analysis_wrappers',
            OS_SERVER_NUMBER_OF_WORKERS: String(props.datapointsInFlight ?? DEFAULT_BACKGROUND_PROCESSES),
            MAX_REQUESTS: String(props.maxRequests ?? requestQueueLength(props)),
            MAX_POOL: String(props.maxPool ?? processCount(props)),
          },
          ports: [containerPortOf(SERVICES.web)],
          volumeMounts: [sharedMount],
          // `/about` makes no query. Failing is slow on purpose: an unready web cuts every worker off.
          readinessProbe: {
            httpGet: { path: '/about', port: SERVICES.web.port },
            periodSeconds: 20,
            timeoutSeconds: 120,
            failureThreshold: 30,
          },
          livenessProbe: sharedMountProbe,
        },
      }),
      ...(isAutoscaled<Autoscaling>(props) ? { autoscaling: props.autoscaling } : { replicas }),
    });
    exposeWeb(this, installation, this.deployment, props);
  }
}

/** At least 1, since Passenger takes 0 as no limit. */
function requestQueueLength({ maxWorkers = DEFAULT_WORKER_BOUNDS.maxReplicas }: OpenStudioWebProps): number {
  return Math.max(1, Math.ceil((maxWorkers * 105) / 100));
}

function processCount({ resources, memoryPerProcessMib = DEFAULT_PROCESS_MIB }: OpenStudioWebProps): number {
  const memoryMib = toMebibytes(amountOf(requested(resources, 'memory') ?? DEFAULT_REQUESTS.memory));
  return Math.max(1, Math.ceil((memoryMib * PASSENGER_SHARE_OF_MEMORY) / memoryPerProcessMib));
}
