import * as z from 'zod';
import type * as kubernetes from '../../../imports/pod.js';
import { amountOf, matching, quantity } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { refuse } from '../../props/validate.js';
import { kubernetesFields } from './kubernetes-schema.js';

/** How much of a node a container gets. */
export interface Resources extends Pick<kubernetes.ResourceRequirements, 'claims'> {
  /**
   * What is set aside for it, such as `{ cpu: '500m', memory: '2Gi' }`. This decides how many pods fit on a node.
   * @default the limit, if there is one
   */
  readonly requests?: Readonly<Record<string, string | number>>;
  /**
   * The most that it may use. Past its CPU limit it is slowed; past its memory limit it is killed.
   * @default none
   */
  readonly limits?: Readonly<Record<string, string | number>>;
}

const resourceName = matching(
  'cpu|memory|ephemeral-storage|hugepages-\\w+|[-a-z0-9.]+/[-\\w.]+',
  "cpu, memory, ephemeral-storage, or a prefixed name such as 'nvidia.com/gpu'",
);

const amounts = z.record(resourceName, quantity).superRefine(({ memory }, context) => {
  const bytes = memory === undefined ? undefined : amountOf(memory).nanos / 10n ** 9n;
  if (bytes !== undefined && memory?.value !== '0' && bytes < 2n ** 20n) {
    refuse(context, ['memory'], "which is under 1Mi; 'm' means thousandths of a byte, so write '512Mi' or '2Gi'");
  }
});

export const resources = schemaOf<Resources>()({
  requests: amounts.optional(),
  limits: amounts.optional(),
  claims: kubernetesFields('ResourceRequirements').claims,
}).superRefine(({ requests = {}, limits = {} }, context) => {
  for (const [name, request] of Object.entries(requests)) {
    const limit = limits[name];
    if (limit !== undefined && amountOf(request).nanos > amountOf(limit).nanos) {
      refuse(context, ['requests', name], `expected no more than its limit of ${limit.value}`);
    }
  }
});

interface Amounts<Amount> {
  readonly requests?: Readonly<Record<string, Amount>>;
  readonly limits?: Readonly<Record<string, Amount>>;
}

/** What a container is given: Kubernetes takes a missing request from the limit. */
export function requested<Amount>(amounts: Amounts<Amount> | undefined, resource: string): Amount | undefined {
  return amounts?.requests?.[resource] ?? amounts?.limits?.[resource];
}

export function toResources(parsed: z.output<typeof resources>): kubernetes.ResourceRequirements {
  const plain = (side: typeof parsed.requests) =>
    side && Object.fromEntries(Object.entries(side).map(([name, { value }]) => [name, value]));
  return { ...parsed, requests: plain(parsed.requests), limits: plain(parsed.limits) };
}
