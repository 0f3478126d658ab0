import { setTimeout } from 'node:timers/promises';
import { describe, type Resource } from '../../kubernetes/resource.js';
import { InputError } from '../../manifests/input-error.js';
import { isTerminating, type KubeObject, mappingAt, stringAt } from '../../manifests/object.js';
import type { Address, Cluster } from '../api/cluster.js';
import { addressOf, inBatches, readLive } from '../api/read-live.js';
import { Refusal } from '../api/refusal.js';
import { OWN_MANAGER } from '../ownership/applier.js';
import type { Step, Write } from './step.js';

const MOST_WRITES_PER_OBJECT = 50;
const LONGEST_FINALIZER_WAIT_SECONDS = 15;

/** Throws before anything has changed if a step would be left half done. */
export async function requirePermissions(cluster: Cluster, steps: readonly Step[]): Promise<void> {
  const writes = steps.flatMap(({ on, before, curesFor }) => curesFor(before).map(({ write }) => ({ on, write })));
  await inBatches(writes, ({ on, write }) =>
    cluster.requirePermission(write.verb, {
      ...addressOf(on),
      subresource: 'subresource' in write ? write.subresource : undefined,
    }),
  );
}

/** Reads, writes once, and reads again, until nothing is left to do. */
export async function carryOut(cluster: Cluster, { on, curesFor }: Step): Promise<void> {
  for (let writes = 0; writes < MOST_WRITES_PER_OBJECT; writes++) {
    const live = await readSettled(cluster, on);
    const [cure] = curesFor(live);
    if (!cure) return;
    await send(cluster, addressOf(on), cure.write, live).catch((error) => {
      const hasChanged = error instanceof Refusal && [404, 409].includes(error.status);
      if (!hasChanged) throw error;
    });
  }
  throw new InputError(
    `${describe(on)} keeps changing, or something undoes each write; stop that, and run adopt again`,
  );
}

/** A finalizer, such as KEDA's, holds a deleted object for a moment. */
async function readSettled(cluster: Cluster, on: Resource): Promise<KubeObject | undefined> {
  for (let waited = 0; ; waited++) {
    const live = await readLive(cluster, on);
    if (!isTerminating(live) || waited === LONGEST_FINALIZER_WAIT_SECONDS) return live;
    await setTimeout(1000);
  }
}

async function send(cluster: Cluster, address: Address, write: Write, live: KubeObject | undefined): Promise<void> {
  const resourceVersion = stringAt(live, 'metadata', 'resourceVersion');
  const query = { fieldManager: OWN_MANAGER };
  if (write.verb === 'delete') await cluster.delete(address, { resourceVersion });
  else if (write.verb === 'create') await cluster.create(address, write.body, query);
  else {
    const body = { ...write.body, metadata: { ...mappingAt(write.body, 'metadata'), resourceVersion } };
    await cluster.patch({ ...address, subresource: write.subresource }, 'merge', body, query);
  }
}
