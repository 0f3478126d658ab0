import { isDeepStrictEqual } from 'node:util';
import { REPLACE, SYNC_OPTIONS, syncOptionsOf } from '../../kubernetes/argo.js';
import { statesCount } from '../../kubernetes/workload.js';
import { type KubeObject, type Mapping, stringAt, valueAt } from '../../manifests/object.js';
import { LAST_APPLIED, OWN_MANAGER, usesHelm } from '../ownership/applier.js';
import { outlineOf } from '../ownership/field-set.js';
import { type Handover, planHandover } from '../ownership/handover.js';
import { describeOwner } from '../ownership/owners.js';
import { isAutoscaled, wakingCount } from '../ownership/scaling.js';
import { helmMetadata, isOwnedByRelease, withoutCount } from '../releases/helm-release.js';
import { lastAppliedOf } from '../releases/previous.js';
import type { Survey, Target } from '../survey/survey.js';
import { type Cure, patch } from './step.js';

interface Situation extends Pick<Target, 'wanted' | 'scaling'>, Pick<Survey, 'applier' | 'upgraded'> {
  readonly live: KubeObject;
  readonly handover: Handover;
}

/** Ownership goes last, as the writes before it make adopt an owner too. No write but the first holds a count. */
export function objectCures({ wanted, scaling }: Target, live: KubeObject, { applier, upgraded }: Survey): Cure[] {
  const handover = planHandover(wanted.object, live, applier, isAutoscaled(scaling));
  const situation = { wanted, scaling, applier, upgraded, live, handover };
  const cures = [wake, dropReplace, clearRollingUpdate, joinRelease, rewriteLastApplied, handOver];
  return cures.flatMap((cure) => cure(situation) ?? []);
}

function wake({ live, scaling }: Situation): Cure | undefined {
  const replicas = wakingCount(live, scaling);
  // Through the subresource, which the replica guard leaves open for this.
  return replicas ? patch(`wake it from 0 to its floor of ${replicas}`, { spec: { replicas } }, 'scale') : undefined;
}

function dropReplace({ live, scaling }: Situation): Cure | undefined {
  const options = syncOptionsOf({ object: live });
  if (!isAutoscaled(scaling) || !options.includes(REPLACE)) return undefined;
  return annotate(
    `remove Argo CD's ${REPLACE}`,
    SYNC_OPTIONS,
    options.filter((it) => it !== REPLACE).join(',') || null,
  );
}

function clearRollingUpdate({ wanted, live }: Situation): Cure | undefined {
  const field = wanted.kind === 'Deployment' ? 'strategy' : 'updateStrategy';
  const type = stringAt(wanted.object, 'spec', field, 'type');
  const isStale = wanted.group === 'apps' && valueAt(live, 'spec', field, 'rollingUpdate') !== undefined;
  if (!isStale || type === undefined || type === 'RollingUpdate') return undefined;
  return patch(`switch to ${type}, and clear rollingUpdate`, { spec: { [field]: { type, rollingUpdate: null } } });
}

function joinRelease({ live, upgraded }: Situation): Cure | undefined {
  if (!upgraded || isOwnedByRelease(live, upgraded)) return undefined;
  return patch(`mark it as part of the Helm release ${upgraded.name}`, { metadata: helmMetadata(upgraded) });
}

function rewriteLastApplied({ wanted, live, applier, handover }: Situation): Cure | undefined {
  const current = lastAppliedOf(live);
  const inherits = handover.transfers.some(({ from }) => from.manager !== OWN_MANAGER);
  const resetsCount = current !== undefined && statesCount({ object: current }) && !statesCount(wanted);
  if (!inherits && !resetsCount) return undefined;
  const summary = (change: string) => `${change} last-applied-configuration`;
  if (!applier.isClientSide || usesHelm(applier)) {
    // Nothing would refresh it, and it may hold plain passwords.
    return current && annotate(summary('remove the stale'), LAST_APPLIED, null);
  }
  const { apiVersion, kind } = wanted.object;
  const next: Mapping = inherits ? { ...outlineOf(live, handover.applierFields), apiVersion, kind } : (current ?? {});
  if (isDeepStrictEqual(withoutCount(next), current)) return undefined;
  const change = inherits ? "list the former manager's fields in" : 'take the count out of';
  return annotate(summary(change), LAST_APPLIED, JSON.stringify(withoutCount(next)));
}

function handOver({ wanted, scaling, applier, handover }: Situation): Cure | undefined {
  const { transfers, countFrom, managedFields } = handover;
  const names = (owners: Handover['countFrom']) => [...new Set(owners.map(describeOwner))].join(', ');
  const heir = statesCount(wanted) ? applier.manager : isAutoscaled(scaling) ? 'the autoscaler' : 'nobody';
  const changes = [
    transfers.length > 0 && `the fields of ${names(transfers.map(({ from }) => from))} to ${applier.manager}`,
    countFrom.length > 0 && `the count from ${names(countFrom)} to ${heir}`,
  ].filter(Boolean);
  return changes.length > 0 ? patch(`hand ${changes.join(', and ')}`, { metadata: { managedFields } }) : undefined;
}

function annotate(summary: string, key: string, value: string | null): Cure {
  return patch(summary, { metadata: { annotations: { [key]: value } } });
}
