import { DEPLOYMENT } from '../kubernetes/workload.js';
import { stringAt, valueAt } from '../manifests/object.js';
import type { Rule } from './engine/rule.js';

export const recreateWithRollingUpdate: Rule = function* (inventory) {
  for (const on of inventory.ofType(DEPLOYMENT)) {
    const strategy = valueAt(on.object, 'spec', 'strategy');
    if (stringAt(strategy, 'type') !== 'Recreate' || valueAt(strategy, 'rollingUpdate') == null) continue;
    yield {
      on,
      field: ['spec', 'strategy', 'rollingUpdate'],
      message: 'the strategy is Recreate but has rollingUpdate settings, so the server refuses the Deployment',
      remedy: 'remove the rollingUpdate block, or set type: RollingUpdate',
    };
  }
};
