import { annotationOf, describe, type Resource } from '../../kubernetes/resource.js';
import { isTerminating, listAt, stringAt } from '../../manifests/object.js';
import { isApplier, ownersOf } from '../ownership/owners.js';
import { liveCountOf } from '../ownership/scaling.js';
import { claimsOf } from '../survey/references.js';
import { CLAIM } from '../survey/storage-class.js';
import type { Survey } from '../survey/survey.js';
import { type Check, finding, type LiveFinding, listed } from './check.js';

/** The labels by which we, Helm charts, Argo CD, Flux and kubectl group the objects of one installation. */
const GROUP_LABELS = [
  'release',
  'app.kubernetes.io/instance',
  'kustomize.toolkit.fluxcd.io/name',
  'applyset.kubernetes.io/part-of',
];

const IF_MEANT = 'if that is meant, add --accept left-behind';

/** The installation's live pods and data that the manifests no longer hold, or that are on their way out. */
export const checkLeftBehind: Check = function* (survey) {
  const { targets } = survey;
  const running = targets.flatMap(({ wanted, live }) => (live ? { ...wanted, object: live } : []));
  const dropped = droppedBy(survey, running);
  const workloads = dropped.filter(({ type }) => type !== CLAIM);
  const hasNewOne = (type: string) => targets.some(({ wanted, live }) => wanted.type === type && !live);
  for (const on of workloads) yield* droppedWorkload(on, hasNewOne(on.type));

  const mountedNext = targets.flatMap(({ wanted }) => claimsOf(wanted));
  for (const on of dropped.filter(({ type }) => type === CLAIM)) {
    // Under a new name, a workload and its claim are both new.
    const users = [...running, ...(hasNewOne(CLAIM) ? workloads : [])].filter((it) =>
      claimsOf(it).includes(on.identity),
    );
    const isSwapped = users.length > 0 && !mountedNext.includes(on.identity);
    const effect = isSwapped ? `${listed(users.map(describe))} would start without its data, and ` : '';
    yield finding('left-behind', isSwapped ? 'error' : 'warning', on, {
      message: `it is live but not in the manifests, so ${effect}kubectl apply --prune would delete it with its data`,
      remedy: isSwapped
        ? `give the claim its live name again; ${IF_MEANT}`
        : 'never prune with kubectl; delete it by hand once nothing needs its data',
    });
  }

  const remnants = targets.flatMap(({ scaling }) => scaling?.remnants ?? []).map(({ identity }) => identity);
  for (const on of running.filter(({ object, identity }) => isTerminating(object) && !remnants.includes(identity))) {
    yield finding('being-deleted', 'error', on, {
      message:
        'it has been deleted, and only a finalizer still holds it; the apply would update it, and it would then vanish',
      remedy:
        on.type === CLAIM
          ? 'its data goes once no pod uses it: first set persistentVolumeReclaimPolicy: Retain on its volume, or back it up'
          : 'wait until it is gone, then apply',
    });
  }
};

function* droppedWorkload(on: Resource, hasSuccessor: boolean): Generator<LiveFinding> {
  const count = liveCountOf(on.object) ?? 0;
  if (count === 0) return;
  const isFleet = count > 1 || hasSuccessor;
  const successor = hasSuccessor ? '; a workload under a new name does not inherit its count' : '';
  yield finding('left-behind', isFleet ? 'error' : 'warning', on, {
    message: `it is live but not in the manifests: ${on.name}: ${count} -> 0 if the applier prunes, and otherwise it runs on unmanaged${successor}`,
    remedy: `give it its live name again, or delete it by hand when its work is done${isFleet ? `; ${IF_MEANT}` : ''}`,
  });
}

function droppedBy({ targets, surroundings, applier }: Survey, running: readonly Resource[]): Resource[] {
  const manifests = targets.map(({ wanted }) => wanted);
  const held = new Set(manifests.map(({ identity }) => identity));
  const groups = new Set([...manifests, ...running].flatMap(groupsOf));
  const mountedNext = manifests.flatMap(claimsOf);
  const unmounted = running.flatMap(claimsOf).filter((claim) => !mountedNext.includes(claim));
  const isOurs = (it: Resource) =>
    unmounted.includes(it.identity) ||
    (groups.size > 0
      ? groupsOf(it).some((group) => groups.has(group))
      : groupsOf(it).length === 0 && ownersOf(it.object).some((owner) => isApplier(owner, applier)));
  const isMadeByController = (it: Resource) =>
    listAt(it.object, 'metadata', 'ownerReferences').length > 0 || manifests.some((set) => makesClaim(set, it));
  return surroundings.neighbours.filter(
    (it) => !held.has(it.identity) && !isTerminating(it.object) && !isMadeByController(it) && isOurs(it),
  );
}

function groupsOf(resource: Resource): string[] {
  const { object, namespace } = resource;
  const marks = [
    ...GROUP_LABELS.map((key) => stringAt(object, 'metadata', 'labels', key)),
    stringAt(object, 'spec', 'selector', 'matchLabels', 'release'),
    annotationOf(resource, 'meta.helm.sh/release-name'),
    annotationOf(resource, 'argocd.argoproj.io/tracking-id')?.split(':')[0],
  ];
  return marks.flatMap((mark) => (mark ? `${namespace}/${mark}` : []));
}

function makesClaim(statefulSet: Resource, claim: Resource): boolean {
  return listAt(statefulSet.object, 'spec', 'volumeClaimTemplates').some((template) =>
    claim.name.startsWith(`${stringAt(template, 'metadata', 'name')}-${statefulSet.name}-`),
  );
}
