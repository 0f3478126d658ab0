import * as z from 'zod';
import type { NotAllowed } from '../props/exclusive.js';
import { annotations, countOrPercentage, dnsLabel, labels, wholeNumber } from '../props/fields.js';
import { schemaOf } from '../props/schema-of.js';
import { exactlyOneOf, refuse } from '../props/validate.js';
import { checkPod, type PodProps, pod } from './pod/pod.js';
import { type Strategy, strategy } from './rollout.js';
import { type Autoscaling, autoscaling } from './scaling/autoscaling.js';
import { checkMetricInputs } from './scaling/metric-inputs.js';
import { type AutoscaledCount, checkOneOwner, type FixedCount } from './scaling/replica-owner.js';

export const NAME_LABEL = 'app.kubernetes.io/name';

/** How many pods may be stopped at once to empty a node. Give one of the two, as a number or a percentage. */
export interface DisruptionBudget {
  /**
   * The fewest pods that must keep running.
   * @default none
   */
  readonly minAvailable?: number | string;
  /**
   * The most pods that may be missing.
   * @default none
   */
  readonly maxUnavailable?: number | string;
}

/** A Deployment and its pod: all but the owner of its count. */
export interface DeploymentSettings extends PodProps {
  /**
   * The Deployment's name. State it, or renaming the construct replaces the Deployment.
   * @default derived from the construct's path
   */
  readonly name?: string;
  /**
   * The namespace of the Deployment and the objects written with it.
   * @default the chart's
   */
  readonly namespace?: string;
  /**
   * Labels for the Deployment and the objects written with it.
   * @default none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * Annotations for the Deployment.
   * @default none
   */
  readonly annotations?: Readonly<Record<string, string>>;
  /**
   * The labels that pick out its pods. They cannot be changed on a live Deployment.
   * @default `{ 'app.kubernetes.io/name': name }`
   */
  readonly selector?: Readonly<Record<string, string>>;
  /**
   * How pods are replaced when their settings change.
   * @default a rolling update, with both settings stated as '25%'
   */
  readonly strategy?: Strategy;
  /**
   * How long a new pod must stay ready before a rollout counts it.
   * @default 0
   */
  readonly minReadySeconds?: number;
  /**
   * How long a rollout may stand still before it is reported as failed.
   * @default 600
   */
  readonly progressDeadlineSeconds?: number;
  /**
   * How many earlier versions are kept to roll back to.
   * @default 10
   */
  readonly revisionHistoryLimit?: number;
  /**
   * Writes a PodDisruptionBudget, which limits how many pods are stopped at once to empty a node.
   * @default none
   */
  readonly disruptionBudget?: DisruptionBudget;
}

/** A Deployment whose manifest owns the count. */
export interface FixedReplicasProps extends DeploymentSettings, FixedCount {
  /**
   * Has Argo CD sync this Deployment with `Replace=true`. Only with `replicas`, as it resets an autoscaled count to 1.
   * @default false
   */
  readonly argoReplace?: boolean;
}

/** A Deployment whose autoscaler owns the count. */
export interface AutoscalingProps extends DeploymentSettings, AutoscaledCount<Autoscaling> {
  /**
   * Cannot be `true` beside `autoscaling`.
   * @default false
   */
  readonly argoReplace?: false | NotAllowed<'Replace=true resets an autoscaled count to 1, so it needs fixed replicas'>;
}

/** Exactly one of `replicas` and `autoscaling`: a replica count has one owner. */
export type AutoscaledDeploymentProps = FixedReplicasProps | AutoscalingProps;

const KUBERNETES_PROGRESS_DEADLINE_SECONDS = 600;

export const disruptionBudget = schemaOf<DisruptionBudget>()({
  minAvailable: countOrPercentage.optional(),
  maxUnavailable: countOrPercentage.optional(),
}).superRefine(exactlyOneOf('minAvailable', 'maxUnavailable'));

export const deploymentProps = schemaOf<AutoscaledDeploymentProps>()({
  name: dnsLabel.optional(),
  namespace: dnsLabel.optional(),
  replicas: wholeNumber(0).optional(),
  autoscaling: autoscaling.optional(),
  labels: labels.optional(),
  annotations: annotations.optional(),
  selector: labels.refine((selector) => Object.keys(selector).length > 0, 'expected at least one label').optional(),
  strategy: strategy.optional(),
  argoReplace: z.boolean().optional(),
  minReadySeconds: wholeNumber(0).optional(),
  progressDeadlineSeconds: wholeNumber(1).optional(),
  revisionHistoryLimit: wholeNumber(0).optional(),
  disruptionBudget: disruptionBudget.optional(),
  ...pod.shape,
})
  .superRefine(checkOneOwner)
  .superRefine(checkPod)
  .superRefine((props, context) => {
    const { replicas, autoscaling, argoReplace, name, selector, podLabels = {}, minReadySeconds = 0 } = props;
    if (replicas === undefined && autoscaling === undefined) {
      refuse(context, ['replicas'], 'and no autoscaling either; a replica count has exactly one owner, so give one');
    }
    if (autoscaling) checkMetricInputs(autoscaling, props, context);
    if (autoscaling && argoReplace) {
      refuse(context, ['argoReplace'], 'but Replace=true resets an autoscaled count to 1; remove it, or fix replicas');
    }
    for (const [key, value] of Object.entries(selector ?? { [NAME_LABEL]: name })) {
      if (!Object.hasOwn(podLabels, key) || podLabels[key] === value) continue;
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
