import * as z from 'zod';
import type * as kubernetes from '../../../imports/pod.js';
import type { NoConstruct } from '../../props/exclusive.js';
import { dnsLabel, objectName, positiveQuantity, wholeNumber, word } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { exactlyOneOf } from '../../props/validate.js';
import { labelSelector } from '../pod/scheduling.js';

/** The use of CPU or memory that the autoscaler aims for. Give one of the two. */
export interface ResourceTarget {
  /**
   * A percentage of the pods' requests, which they must then have.
   * @default none
   */
  readonly averageUtilization?: number;
  /**
   * An amount for each pod, such as `'1Gi'`.
   * @default none
   */
  readonly averageValue?: string | number;
}

/** The reading that the autoscaler aims for. Give one of the two. */
export interface ValueTarget {
  /**
   * The reading as a whole.
   * @default none
   */
  readonly value?: string | number;
  /**
   * The reading divided by the number of pods.
   * @default none
   */
  readonly averageValue?: string | number;
}

/** The pods' use of CPU or memory. */
export interface ResourceMetric {
  /** Measures whole pods. */
  readonly type: 'Resource';
  /** What is measured. */
  readonly name: 'cpu' | 'memory';
  /** The use to aim for. */
  readonly target: ResourceTarget;
}

/** One container's use of CPU or memory. */
export interface ContainerResourceMetric extends Omit<ResourceMetric, 'type'> {
  /** Measures one container of each pod. */
  readonly type: 'ContainerResource';
  /** The container's name. */
  readonly container: string;
}

/** A reading that a metrics adapter in the cluster serves. */
export interface AdapterMetric {
  /** The metric's name in the adapter. */
  readonly name: string;
  /**
   * Narrows the metric by its labels.
   * @default none
   */
  readonly selector?: kubernetes.LabelSelector;
  /** The reading to aim for. */
  readonly target: ValueTarget;
}

/** A reading of each pod. */
export interface PodsMetric extends AdapterMetric {
  /** Averages a reading of each pod. */
  readonly type: 'Pods';
  /** The reading to aim for. */
  readonly target: Required<Pick<ValueTarget, 'averageValue'>>;
}

/** A reading from outside the cluster. */
export interface ExternalMetric extends AdapterMetric {
  /** Takes a reading from outside the cluster, such as the length of a queue. */
  readonly type: 'External';
}

/** A reading of another object. */
export interface ObjectMetric extends AdapterMetric {
  /** Takes a reading of another object, such as an Ingress. */
  readonly type: 'Object';
  /** The object that is measured. */
  readonly describedObject: DescribedObject;
}

/** An object in the same namespace. */
export interface DescribedObject extends NoConstruct {
  /** Such as `'networking.k8s.io/v1'`. */
  readonly apiVersion: string;
  /** Such as `'Ingress'`. */
  readonly kind: string;
  /** The object's name. */
  readonly name: string;
}

/** What an HPA measures. */
export type Metric = ResourceMetric | ContainerResourceMetric | PodsMetric | ExternalMetric | ObjectMetric;

const averageValue = positiveQuantity.optional();

export const resourceTarget = schemaOf<ResourceTarget>()({
  averageUtilization: wholeNumber(1).optional(),
  averageValue,
}).superRefine(exactlyOneOf('averageUtilization', 'averageValue'));

const valueTarget = schemaOf<ValueTarget>()({ value: positiveQuantity.optional(), averageValue }).superRefine(
  exactlyOneOf('value', 'averageValue'),
);

const identifier = { name: word, selector: labelSelector.optional() };
const resource = { name: z.enum(['cpu', 'memory']), target: resourceTarget };

export const metric = z.discriminatedUnion('type', [
  schemaOf<ResourceMetric>()({ type: z.literal('Resource'), ...resource }),
  schemaOf<ContainerResourceMetric>()({ type: z.literal('ContainerResource'), ...resource, container: dnsLabel }),
  schemaOf<PodsMetric>()({
    type: z.literal('Pods'),
    ...identifier,
    target: z.strictObject({ averageValue: positiveQuantity }),
  }),
  schemaOf<ExternalMetric>()({ type: z.literal('External'), ...identifier, target: valueTarget }),
  schemaOf<ObjectMetric>()({
    type: z.literal('Object'),
    ...identifier,
    describedObject: schemaOf<DescribedObject>()({ apiVersion: word, kind: word, name: objectName }),
    target: valueTarget,
  }),
]);

export type ParsedMetric = z.output<typeof metric>;
