import * as z from 'zod';
import type { NotAllowed } from '../../props/exclusive.js';
import { dnsLabel, keyReference, objectName, text, wholeNumber, word } from '../../props/fields.js';
import { type Input, refuse, refuseRepeats } from '../../props/validate.js';
import { type Metric, metric, resourceTarget } from './metrics.js';

const scalingRules = z.strictObject({
  stabilizationWindowSeconds: wholeNumber(0, 3600).optional(),
  selectPolicy: z.enum(['Max', 'Min', 'Disabled']).optional(),
  policies: z
    .array(
      z.strictObject({ type: z.enum(['Pods', 'Percent']), value: wholeNumber(1), periodSeconds: wholeNumber(1, 1800) }),
    )
    .min(1)
    .optional(),
});

const bounds = z.strictObject({
  /** 0 needs a KEDA event trigger to wake the workload. */
  minReplicas: wholeNumber(0),
  maxReplicas: wholeNumber(1),
  /**
   * Of the HPA, whether we write it or KEDA does.
   * @default the Deployment's name
   */
  name: dnsLabel.optional(),
  /** @default Kubernetes' own */
  behavior: z.strictObject({ scaleUp: scalingRules.optional(), scaleDown: scalingRules.optional() }).optional(),
});

const hpaMetrics = z.strictObject({
  /** @default 80% of the request, when no metric at all is given */
  cpu: resourceTarget.optional(),
  memory: resourceTarget.optional(),
  metrics: z.array(metric).min(1).optional(),
});

const trigger = z
  .strictObject({
    /** Any of KEDA's scalers, such as 'redis' or 'cron'. */
    type: word,
    name: dnsLabel.optional(),
    metadata: z.record(word, text),
    metricType: z.enum(['AverageValue', 'Value', 'Utilization']).optional(),
    useCachedMetrics: z.boolean().optional(),
    /** Secret keys by the scaler's parameter name. A TriggerAuthentication is written for them. */
    secrets: z.record(word, keyReference).optional(),
    /** An existing authentication, in place of `secrets`. */
    authenticationRef: z
      .strictObject({
        name: objectName,
        kind: z.enum(['TriggerAuthentication', 'ClusterTriggerAuthentication']).optional(),
      })
      .optional(),
  })
  .superRefine(({ type, metricType, metadata, secrets, authenticationRef }, context) => {
    if (secrets && authenticationRef) refuse(context, ['authenticationRef'], 'but secrets is given too; keep one');
    const allowed = isResource(type) ? ['Utilization', 'AverageValue'] : ['AverageValue', 'Value', undefined];
    if (!allowed.includes(metricType)) {
      refuse(context, ['metricType'], `expected '${allowed[0]}' or '${allowed[1]}' for a ${type} trigger`);
    }
    if (isResource(type) && !metadata.value) refuse(context, ['metadata', 'value'], "expected a target such as '50'");
  });

export const kedaTiming = z.strictObject({
  /** @default KEDA's 30 */
  pollingIntervalSeconds: wholeNumber(1).optional(),
  /**
   * The wait before the last step, to 0.
   * @default KEDA's 300
   */
  cooldownPeriodSeconds: wholeNumber(0).optional(),
});

const keda = kedaTiming.extend({
  triggers: z
    .array(trigger)
    .min(1)
    .superRefine((triggers, context) =>
      refuseRepeats(
        context,
        triggers.map(({ name }, index) => [name, [index, 'name']]),
      ),
    ),
});

type EitherScaler = NotAllowed<'an HPA and KEDA would both own the count: give HPA metrics or keda, not both'>;

export interface AutoscalingBounds extends Input<typeof bounds> {}

export interface NoHpaMetrics {
  readonly cpu?: EitherScaler;
  readonly memory?: EitherScaler;
  readonly metrics?: EitherScaler;
}

export interface HpaAutoscaling extends AutoscalingBounds, Input<typeof hpaMetrics> {
  readonly keda?: EitherScaler;
}

export interface KedaAutoscaling extends AutoscalingBounds, NoHpaMetrics {
  /** A ScaledObject in place of the HPA. */
  readonly keda: Input<typeof keda>;
}

export type Autoscaling = HpaAutoscaling | KedaAutoscaling;

export const autoscalingFields = bounds.extend({ ...hpaMetrics.shape, keda: keda.optional() });

export type ParsedAutoscaling = z.output<typeof autoscalingFields>;

/** `scalesOnEvents` is for callers that add an event trigger of their own afterwards. */
export function checkAutoscaling(parsed: ParsedAutoscaling, context: z.RefinementCtx, scalesOnEvents = false): void {
  const { minReplicas, maxReplicas, keda } = parsed;
  if (minReplicas > maxReplicas) refuse(context, ['minReplicas'], `expected no more than maxReplicas (${maxReplicas})`);
  if (minReplicas === 0 && !scalesOnEvents && !keda?.triggers.some(({ type }) => !isResource(type))) {
    refuse(context, ['minReplicas'], 'expected 1 or more: only a KEDA event trigger can wake a workload from 0');
  }
  if (!keda && !scalesOnEvents) return;
  for (const key of hpaMetrics.keyof().options.filter((key) => parsed[key] !== undefined)) {
    refuse(context, [key], 'but KEDA is in use, and an HPA beside it would be a second owner; keep one of the two');
  }
}

export const autoscaling = autoscalingFields.superRefine((parsed, context) => checkAutoscaling(parsed, context));

export function isResource(triggerType: string): triggerType is 'cpu' | 'memory' {
  return triggerType === 'cpu' || triggerType === 'memory';
}

/** With no metric Kubernetes would assume 80% CPU; the manifest says so, for the reviewer. */
export function metricsOf({ cpu, memory, metrics }: ParsedAutoscaling): Metric[] {
  const cpuTarget = cpu ?? (memory || metrics ? undefined : { averageUtilization: 80 });
  const targets = [['cpu', cpuTarget] as const, ['memory', memory] as const];
  return [
    ...targets.flatMap(([name, target]): Metric[] => (target ? [{ type: 'Resource', name, target }] : [])),
    ...(metrics ?? []),
  ];
}

export type KedaTiming = Input<typeof kedaTiming>;
