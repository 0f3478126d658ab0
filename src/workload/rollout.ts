import type { k8s } from 'cdk8s-plus-28';
import * as z from 'zod';
import type { NotAllowed } from '../props/exclusive.js';
import { countOrPercentage, intOrString } from '../props/fields.js';
import { refuse } from '../props/validate.js';

type NoSurge = NotAllowed<'Recreate stops every pod before it starts one, so it takes no rolling update settings'>;

export type Strategy =
  | { readonly type: 'Recreate'; readonly maxSurge?: NoSurge; readonly maxUnavailable?: NoSurge }
  | {
      readonly type: 'RollingUpdate';
      /** @default '25%' */
      readonly maxSurge?: number | string;
      /** @default '25%' */
      readonly maxUnavailable?: number | string;
    };

const isZero = (amount?: k8s.IntOrString) => amount?.value === 0 || amount?.value === '0%';

export const strategy = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('Recreate') }),
  z
    .strictObject({
      type: z.literal('RollingUpdate'),
      maxSurge: countOrPercentage.optional(),
      maxUnavailable: countOrPercentage.optional(),
    })
    .superRefine(({ maxSurge, maxUnavailable }, context) => {
      if (isZero(maxSurge) && isZero(maxUnavailable)) {
        refuse(context, ['maxUnavailable'], 'expected more than 0 while maxSurge is 0, or no pod could be replaced');
      }
    }),
]);

/** Both rolling settings are always stated: the server refuses Recreate later over settings that it defaulted. */
export function toStrategy(parsed: z.output<typeof strategy> = { type: 'RollingUpdate' }): k8s.DeploymentStrategy {
  if (parsed.type === 'Recreate') return parsed;
  const { type, maxSurge = intOrString('25%'), maxUnavailable = intOrString('25%') } = parsed;
  return { type, rollingUpdate: { maxSurge, maxUnavailable } };
}
