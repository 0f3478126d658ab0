import { REPLACE, syncOptionsOf } from '../../kubernetes/argo.js';
import { boundsOf, hpaNameOf } from '../../kubernetes/autoscaler.js';
import { describe, type Resource } from '../../kubernetes/resource.js';
import { fixedCountOf, statesCount } from '../../kubernetes/workload.js';
import { isTerminating, type KubeObject, valueAt } from '../../manifests/object.js';
import { forcesConflicts, isArgo, isKnownApplier, OWN_MANAGER, usesHelm } from '../ownership/applier.js';
import { countOwnersOf, describeOwner, HPA_MANAGER, isAbsorbed, isScaler } from '../ownership/owners.js';
import { isAutoscaled, liveCountOf, restoresCount, type Scaling, wakingCount } from '../ownership/scaling.js';
import { lastAppliedOf, storedIn } from '../releases/previous.js';
import { type Survey, type Target, upgradedRelease } from '../survey/survey.js';
import { type Check, finding, type LiveFinding, listed } from './check.js';

interface LiveWorkload extends Target {
  readonly live: KubeObject;
  readonly scaling: Scaling;
}

const field = ['spec', 'replicas'];

export const checkCounts: Check = function* (survey) {
  for (const { live, scaling, ...target } of survey.targets) {
    if (!scaling) continue;
    yield* secondAutoscalers(target.wanted, scaling);
    if (!live) continue;
    for (const check of [changeByApply, changeByBounds, replaceLeftOn, otherWriters, stuckAtZero]) {
      yield* check({ ...target, live, scaling }, survey);
    }
  }
};

function* changeByApply({ wanted, live, scaling, trials }: LiveWorkload, survey: Survey): Generator<LiveFinding> {
  const count = liveCountOf(live);
  if (count === undefined) return;
  if (!statesCount(wanted)) {
    const reason = count !== 1 && whyReset(wanted, live, survey);
    if (!reason) return;
    const message = `${wanted.name}: ${count} -> 1, as ${reason}, so leaving it out removes it`;
    yield finding('count-changes', 'error', wanted, { message, adopt: 'lets go of the count without changing it' });
    return;
  }
  const stated = fixedCountOf(wanted);
  if (stated === count) return;
  const isRefused =
    !forcesConflicts(survey.applier) && trials.conflicts.some((cause) => cause.field === '.spec.replicas');
  const message = `${wanted.name}: ${count} -> ${stated}${isRefused ? ' if forced' : ''}, as the manifest states that count`;
  const [autoscaler] = [...scaling.next, ...scaling.live];
  const ifFixed = `if a fixed count of ${stated} is meant, apply while few pods are busy`;
  if (isAutoscaled(scaling)) {
    yield finding('count-changes', 'error', wanted, { field, message, remedy: 'remove replicas from the manifest' });
  } else if (autoscaler) {
    const adopt = `removes ${describe(autoscaler)} and gives the count to the manifest`;
    yield finding('count-changes', 'error', wanted, { field, message, adopt, remedy: ifFixed });
  } else {
    yield finding('count-changes', 'warning', wanted, { field, message, remedy: `${ifFixed}; else state ${count}` });
  }
}

/** Why a manifest without a count would reset it. */
function whyReset(wanted: Resource, live: KubeObject, { applier, releases, upgraded }: Survey): string | false {
  if (!applier.isClientSide) {
    const owners = countOwnersOf(live);
    const isSoleOwner = owners.length > 0 && owners.every((owner) => isAbsorbed(owner, applier));
    return isSoleOwner && `only ${listed(owners.map(describeOwner))} owns the count`;
  }
  const [previous, where] = usesHelm(applier)
    ? [storedIn(upgradedRelease(releases, upgraded), wanted), "the release's stored manifest"]
    : [lastAppliedOf(live), 'last-applied-configuration'];
  return valueAt(previous, ...field) !== undefined && `${where} still has the count`;
}

function* changeByBounds({ wanted, live, scaling }: LiveWorkload): Generator<LiveFinding> {
  const count = liveCountOf(live) ?? 0;
  for (const autoscaler of scaling.next) {
    const { ceiling } = boundsOf(autoscaler);
    if (count <= ceiling) continue;
    yield finding('count-changes', 'warning', autoscaler, {
      message: `${wanted.name}: ${count} -> ${ceiling} at once, as that is the ceiling of ${describe(autoscaler)}`,
      remedy: `raise the ceiling to ${count} or more, or apply while fewer pods are busy`,
    });
  }
}

function* replaceLeftOn({ wanted, live, scaling }: LiveWorkload, { applier }: Survey): Generator<LiveFinding> {
  if (!isAutoscaled(scaling) || !syncOptionsOf({ object: live }).includes(REPLACE)) return;
  yield finding('live-replace', isArgo(applier) ? 'error' : 'warning', wanted, {
    message: `${wanted.name}: ${liveCountOf(live)} -> 1 at a sync by Argo CD, which reads ${REPLACE} from the live object too`,
    adopt: 'removes the option',
  });
}

function* otherWriters({ wanted, live, scaling }: LiveWorkload, { applier }: Survey): Generator<LiveFinding> {
  const writers = countOwnersOf(live).filter((owner) => {
    if ([applier.manager, OWN_MANAGER].includes(owner.manager) && (!owner.subresource || isScaler(owner))) return false;
    if (!owner.subresource) return !isKnownApplier(owner.manager);
    return !isScaler(owner) || (scaling.live.length === 0 && ![HPA_MANAGER, 'keda'].includes(owner.manager));
  });
  if (writers.length === 0) return;
  yield finding('other-count-writer', 'warning', wanted, {
    message: `the count was last written by ${listed(writers.map(describeOwner))}, neither the applier nor an autoscaler`,
    adopt: 'takes the count from it',
    remedy: 'if a script, hook or controller keeps writing it, stop that too',
  });
}

function* stuckAtZero({ wanted, live, scaling }: LiveWorkload): Generator<LiveFinding> {
  const floor = wakingCount(live, scaling);
  if (floor === undefined || statesCount(wanted)) return;
  yield finding('stuck-at-zero', 'error', wanted, {
    message: 'the live count is 0, which switches an HPA off, and the apply leaves it there',
    adopt: `wakes it to its floor of ${floor}`,
  });
}

function* secondAutoscalers(wanted: Resource, { next, superseded }: Scaling): Generator<LiveFinding> {
  const [first, ...others] = next;
  for (const on of superseded) {
    const rival = first ? describe(first) : `the count that the manifest states`;
    const message = `it is live and scales ${describe(wanted)}, so it would compete with ${rival}`;
    const otherWay = isTerminating(on.object)
      ? 'a finalizer still holds it; if its controller is gone, remove metadata.finalizers'
      : first && `or give the manifests' HPA the name ${hpaNameOf(on)}`;
    const cure = restoresCount(on)
      ? { remedy: 'deleting it would move the count: turn off its restoreToOriginalReplicaCount, then run adopt' }
      : { adopt: 'deletes it', remedy: otherWay };
    yield finding('second-autoscaler', 'error', on, { message, ...cure });
  }
  // Two in the manifests are a finding of the rules.
  for (const on of others.filter(({ file }) => file === undefined)) {
    yield finding('second-autoscaler', 'error', on, {
      message: `it scales ${describe(wanted)}, and so does ${first && describe(first)}; neither is in the manifests`,
      remedy: 'add the one you want to the manifests, or delete the other',
    });
  }
}
