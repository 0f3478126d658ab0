import type { Resource } from '../../kubernetes/resource.js';
import { isKeptByHelm } from '../releases/helm-release.js';
import { isGuardPart } from './guards.js';
import { ADMIN_BINDING } from './references.js';
import { type Survey, upgradedRelease } from './survey.js';

const RIGHTS_OF_THE_DELETE_HOOK = /^(ServiceAccount|(Cluster)?Role(Binding)?)\/.*-nfs-disconnect(-\w+)?$/;

export function supersededAutoscalers({ targets }: Survey): Resource[] {
  return targets.flatMap(({ scaling }) => scaling?.superseded ?? []);
}

/** What `helm upgrade` would delete, but for the autoscalers, guards and rights that are better gone. */
export function endangeredByUpgrade(survey: Survey): Resource[] {
  const unwanted = [ADMIN_BINDING, ...supersededAutoscalers(survey)].map(({ identity }) => identity);
  return (upgradedRelease(survey.releases, survey.upgraded)?.leftovers ?? []).filter(
    (leftover) =>
      !isKeptByHelm(leftover) &&
      !isGuardPart(leftover, survey.surroundings.guards) &&
      !unwanted.includes(leftover.identity) &&
      !RIGHTS_OF_THE_DELETE_HOOK.test(`${leftover.kind}/${leftover.name}`),
  );
}
