import { describe, type Resource } from '../../kubernetes/resource.js';
import { statesCount } from '../../kubernetes/workload.js';
import { isTerminating, type KubeObject } from '../../manifests/object.js';
import { RESOURCE_POLICY, withoutStoredCounts } from '../releases/helm-release.js';
import { isSameObject } from '../releases/previous.js';
import { endangeredByUpgrade, isKeptByHelm } from '../survey/leftovers.js';
import { type Survey, type Target, upgradedRelease } from '../survey/survey.js';
import { classCures } from './class-cures.js';
import { objectCures } from './object-cures.js';
import { type Cure, patch, type Step } from './step.js';

/**
 * The steps that have something to do. A superseded autoscaler goes first, so that it cannot take the count back.
 * Only autoscalers, storage classes and Helm's records are ever deleted.
 */
export function planAdoption(survey: Survey): Step[] {
  return [
    ...survey.targets.flatMap(({ wanted, scaling }) =>
      (scaling?.superseded ?? []).map((on) =>
        deletion(on, `delete it, as the manifests decide the count of ${describe(wanted)}`),
      ),
    ),
    ...survey.targets.map((target) => adoption(target, survey)),
    ...endangeredByUpgrade(survey).map(keeping),
    ...storedCounts(survey),
    ...(survey.leavesHelm ? survey.releases : []).flatMap(({ name, history, current }) =>
      // The current revision goes last: it is how a second run finds the release.
      [...history, current].map((on) => deletion(on, `delete this record of the Helm release ${name}`)),
    ),
  ].filter(({ before, curesFor }) => curesFor(before).length > 0);
}

function adoption(target: Target, survey: Survey): Step {
  const curesFor = (live: KubeObject | undefined) => {
    const replacing = classCures(target, live, survey);
    return replacing.length > 0 || !live ? replacing : objectCures(target, live, survey);
  };
  return { on: target.wanted, before: target.live, curesFor };
}

function deletion(on: Resource, summary: string): Step {
  return onLive(on, (live) => (isTerminating(live) ? undefined : { summary, write: { verb: 'delete' } }));
}

function keeping(on: Resource): Step {
  const keep = patch('keep it alive through the upgrade', { metadata: { annotations: { [RESOURCE_POLICY]: 'keep' } } });
  return onLive(on, (object) => (isKeptByHelm({ object }) ? undefined : keep));
}

function storedCounts({ releases, upgraded, targets }: Survey): Step[] {
  const release = upgradedRelease(releases, upgraded);
  if (!release) return [];
  const countless = targets.filter(({ wanted, scaling }) => scaling && !statesCount(wanted));
  const isCountless = (stored: Resource) => countless.some(({ wanted }) => isSameObject(wanted, stored));
  return [
    onLive(release.current, (object) => {
      const data = withoutStoredCounts({ ...release.current, object }, isCountless);
      return data && patch("take the autoscaled counts out of the release's stored manifest", { data });
    }),
  ];
}

function onLive(on: Resource, cureFor: (live: KubeObject) => Cure | undefined): Step {
  return { on, before: on.object, curesFor: (live) => [live && cureFor(live)].filter((cure) => cure !== undefined) };
}
