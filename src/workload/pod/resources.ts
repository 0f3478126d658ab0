import * as z from 'zod';
import { amountOf, matching, quantity } from '../../props/fields.js';
import type { Input } from '../../props/validate.js';
import { refuse } from '../../props/validate.js';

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

export const resources = z
  .strictObject({
    /** @default the limit, if there is one */
    requests: amounts.optional(),
    /** @default none */
    limits: amounts.optional(),
  })
  .superRefine(({ requests = {}, limits = {} }, context) => {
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

export type Resources = Input<typeof resources>;
