import { expect } from 'vitest';
import { eventually } from './eventually.js';

/**
 * From now on the scheduler finds no room for this site's new pods, which stay Pending; other sites are not touched.
 * Gives a function that makes room again.
 */
export async function fillNode(site) {
  // Each new container asks for a resource that the node does not have yet.
  const resource = `test/${site.namespace}`;
  const limits = [{ type: 'Container', default: { [resource]: 1 } }];
  await site.apply([{ apiVersion: 'v1', kind: 'LimitRange', metadata: { name: 'no-room' }, spec: { limits } }]);
  const probe = ['run', 'probe', '--image=none', '--dry-run=server', '-o', 'json'];
  await eventually(async () => expect(await site.kubectl(...probe)).toContain(`"${resource}"`));

  const amount = { [resource]: '1000' };
  const patch = JSON.stringify({ status: { capacity: amount, allocatable: amount } });
  return () => site.kubectl('patch', 'node/node', '--subresource=status', '--type=merge', '--patch', patch);
}
