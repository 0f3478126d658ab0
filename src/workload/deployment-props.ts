import * as z from 'zod';
import type { NotAllowed } from '../props/exclusive.js';
import { annotations, countOrPercentage, dnsLabel, labels, wholeNumber } from '../props/fields.js';
import { exactlyOneOf, type Input, refuse } from '../props/validate.js';
import { checkPod, pod } from './pod/pod.js';
import { type Strategy, strategy } from './rollout.js';
import { type Autoscaling, autoscaling } from './scaling/autoscaling.js';
import { checkMetricInputs } from './scaling/metric-inputs.js';
import { type AutoscaledCount, checkOneOwner, type FixedCount } from './scaling/replica-owner.js';

export const NAME_LABEL = 'app.kubernetes.io/name';

const common = pod.extend({
  /** @default cdk8s derives one from the construct's path, so renaming the construct replaces the Deployment */
  name: dnsLabel.optional(),
  /** @default the chart's */
  namespace: dnsLabel.optional(),
  /** For the Deployment and the objects written with it. */
  labels: labels.optional(),
  /** For the Deployment. */
  annotations: annotations.optional(),
  /**
   * Cannot be changed on a live Deployment.
   * @default { 'app.kubernetes.io/name': name }
   */
  selector: labels.refine((selector) => Object.keys(selector).length > 0, 'expected at least one label').optional(),
  minReadySeconds: wholeNumber(0).optional(),
  progressDeadlineSeconds: wholeNumber(1).optional(),
  revisionHistoryLimit: wholeNumber(0).optional(),
  /** @default no PodDisruptionBudget */
  disruptionBudget: z
    .strictObject({ minAvailable: countOrPercentage.optional(), maxUnavailable: countOrPercentage.optional() })
    .superRefine(exactlyOneOf('minAvailable', 'maxUnavailable'))
    .optional(),
});

export interface DeploymentSettings extends Input<typeof common> {
  /** @default a rolling update, with both settings stated as '25%' */
  readonly strategy?: Strategy;
}

type NoReplace = NotAllowed<'Replace=true resets an autoscaled count to 1, so it needs fixed replicas'>;

interface FixedReplicasProps extends DeploymentSettings, FixedCount {
  readonly argoReplace?: false;
}

interface ReplacedProps extends DeploymentSettings, Pick<FixedCount, 'replicas'> {
  /**
   * Has Argo CD sync this Deployment with `Replace=true`.
   * @default false
   */
  readonly argoReplace: true;
  readonly autoscaling?: NoReplace;
}

interface AutoscalingProps extends DeploymentSettings, AutoscaledCount<Autoscaling> {
  readonly argoReplace?: false;
}

/** Exactly one of `replicas` and `autoscaling`: a replica count has one owner. */
export type AutoscaledDeploymentProps = FixedReplicasProps | ReplacedProps | AutoscalingProps;

const KUBERNETES_PROGRESS_DEADLINE_SECONDS = 600;

export const deploymentProps = common
  .extend({
    strategy: strategy.optional(),
    replicas: wholeNumber(0).optional(),
    autoscaling: autoscaling.optional(),
    argoReplace: z.boolean().optional(),
  })
  .superRefine(checkOneOwner)
  .superRefine(checkPod)
  .superRefine((props, context) => {
    const { replicas, autoscaling, argoReplace, name, selector, podLabels = {}, minReadySeconds = 0 } = props;
    if (replicas === undefined && autoscaling === undefined) {
      refuse(context, ['replicas'], 'and no autoscaling either; a replica count has exactly one owner, so give one');
    }
    if (autoscaling) checkMetricInputs(autoscaling, props.containers, context);
    if (autoscaling && argoReplace) {
      refuse(context, ['argoReplace'], 'but Replace=true resets an autoscaled count to 1; remove it, or fix replicas');
    }
    for (const [key, value] of Object.entries(selector ?? { [NAME_LABEL]: name })) {
      if ((podLabels[key] ?? value) === value) continue;
      refuse(
        context,
        ['podLabels', key],
        `but the selector needs '${value ?? 'its name'}'; remove it, or set selector`,
      );
    }
    const deadline = props.progressDeadlineSeconds ?? KUBERNETES_PROGRESS_DEADLINE_SECONDS;
    if (minReadySeconds >= deadline) {
      refuse(context, ['minReadySeconds'], `expected less than progressDeadlineSeconds (${deadline})`);
    }
  });
