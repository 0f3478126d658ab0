import * as z from 'zod';
import { dataKey, dnsLabel, objectName, text, wholeNumber, word } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { refuse, refuseRepeats } from '../../props/validate.js';

/** One value in a Secret. */
export interface SecretKey {
  /** The Secret's name. */
  readonly name: string;
  /** The key within it. */
  readonly key: string;
}

/** A KEDA authentication that is already in the cluster. */
export interface KedaAuthenticationRef {
  /** Its name. */
  readonly name: string;
  /**
   * Its kind.
   * @default 'TriggerAuthentication'
   */
  readonly kind?: 'TriggerAuthentication' | 'ClusterTriggerAuthentication';
}

/** One thing that KEDA watches. */
export interface KedaTrigger {
  /** Any of KEDA's scalers, such as `'redis'` or `'cron'`. */
  readonly type: string;
  /**
   * Names the trigger in KEDA's metrics and events.
   * @default none
   */
  readonly name?: string;
  /** The scaler's own settings, as KEDA's manual lists them. */
  readonly metadata: Readonly<Record<string, string>>;
  /**
   * How the reading is compared with its target. A `cpu` or `memory` trigger must state it.
   * @default 'AverageValue'
   */
  readonly metricType?: 'AverageValue' | 'Value' | 'Utilization';
  /**
   * Answers the HPA from the last poll, in place of asking the source again.
   * @default false
   */
  readonly useCachedMetrics?: boolean;
  /**
   * Secret keys by the scaler's parameter name. A TriggerAuthentication is written for them.
   * @default none
   */
  readonly secrets?: Readonly<Record<string, SecretKey>>;
  /**
   * An authentication of your own, in place of `secrets`.
   * @default none
   */
  readonly authenticationRef?: KedaAuthenticationRef;
}

/** How quickly KEDA acts. */
export interface KedaTiming {
  /**
   * How often KEDA reads its triggers.
   * @default 30
   */
  readonly pollingIntervalSeconds?: number;
  /**
   * The wait before the last step down, to 0 pods.
   * @default 300; 3600 for workers that scale to 0 on `outstandingWork` or another MongoDB trigger
   */
  readonly cooldownPeriodSeconds?: number;
}

/** The count that KEDA holds while a trigger cannot be read. */
export interface KedaFallback {
  /** How many readings in a row may fail first. */
  readonly failureThreshold: number;
  /** The count to fall back to. */
  readonly replicas: number;
  /**
   * How that count and the present one are combined. Needs KEDA 2.17.
   * @default 'static', which takes `replicas`
   */
  readonly behavior?: 'static' | 'currentReplicas' | 'currentReplicasIfHigher' | 'currentReplicasIfLower';
}

/** One reading, worked out from those of the triggers. */
export interface KedaScalingModifiers {
  /** An expression over the triggers' names, such as `'jobs - 10'`. */
  readonly formula: string;
  /** How much of its result each pod takes. */
  readonly target: number;
}

/** Scaling by KEDA, which must be installed in the cluster. */
export interface KedaSettings extends KedaTiming {
  /** What KEDA watches. The trigger that asks for the most pods wins. */
  readonly triggers: readonly KedaTrigger[];
  /**
   * The wait before the step to 0 pods while no trigger has been active yet.
   * @default 0; `cooldownPeriodSeconds` for workers that scale to 0 on a MongoDB trigger
   */
  readonly initialCooldownPeriodSeconds?: number;
  /**
   * The count to hold while a trigger cannot be read.
   * @default none; workers that scale to 0 on a MongoDB trigger keep their count, and at least 1
   */
  readonly fallback?: KedaFallback;
  /**
   * Scales on a formula over the triggers.
   * @default each trigger counts by itself
   */
  readonly scalingModifiers?: KedaScalingModifiers;
  /**
   * Holds this count, whatever the triggers say.
   * @default not paused
   */
  readonly pausedReplicas?: number;
}

const trigger = schemaOf<KedaTrigger>()({
  type: word,
  name: dnsLabel.optional(),
  metadata: z.record(word, text),
  metricType: z.enum(['AverageValue', 'Value', 'Utilization']).optional(),
  useCachedMetrics: z.boolean().optional(),
  secrets: z.record(word, schemaOf<SecretKey>()({ name: objectName, key: dataKey })).optional(),
  authenticationRef: schemaOf<KedaAuthenticationRef>()({
    name: objectName,
    kind: z.enum(['TriggerAuthentication', 'ClusterTriggerAuthentication']).optional(),
  }).optional(),
}).superRefine(({ type, metricType, metadata, secrets, authenticationRef }, context) => {
  if (secrets && authenticationRef) refuse(context, ['authenticationRef'], 'but secrets is given too; keep one');
  const allowed = isResource(type) ? ['Utilization', 'AverageValue'] : ['AverageValue', 'Value', undefined];
  if (!allowed.includes(metricType)) {
    refuse(context, ['metricType'], `expected '${allowed[0]}' or '${allowed[1]}' for a ${type} trigger`);
  }
  if (isResource(type) && !metadata.value) refuse(context, ['metadata', 'value'], "expected a target such as '50'");
});

export const kedaTiming = schemaOf<KedaTiming>()({
  pollingIntervalSeconds: wholeNumber(1).optional(),
  cooldownPeriodSeconds: wholeNumber(0).optional(),
});

export const keda = schemaOf<KedaSettings>()({
  ...kedaTiming.shape,
  initialCooldownPeriodSeconds: wholeNumber(0).optional(),
  fallback: schemaOf<KedaFallback>()({
    failureThreshold: wholeNumber(0),
    replicas: wholeNumber(0),
    behavior: z.enum(['static', 'currentReplicas', 'currentReplicasIfHigher', 'currentReplicasIfLower']).optional(),
  }).optional(),
  scalingModifiers: schemaOf<KedaScalingModifiers>()({
    formula: text.refine((formula) => formula.trim() !== '', "expected a formula such as 'jobs - 10'"),
    target: wholeNumber(1),
  }).optional(),
  pausedReplicas: wholeNumber(0).optional(),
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

export function isResource(triggerType: string): triggerType is 'cpu' | 'memory' {
  return triggerType === 'cpu' || triggerType === 'memory';
}
