import { runRules } from '../../rules/engine/run-rules.js';
import type { Survey } from '../survey/survey.js';
import type { LiveFinding } from './check.js';
import { checkCounts } from './counts.js';
import { checkCredentials } from './credentials.js';
import { checkFields } from './fields.js';
import { checkHelm } from './helm.js';
import { checkPrerequisites } from './prerequisites.js';
import { reportUnchecked } from './unchecked.js';

/** With one of these in the manifests, no change to the cluster can leave the count with one owner. */
const RULES_OF_OWNERSHIP = ['replicas-with-autoscaler', 'competing-autoscalers', 'replace-resets-replicas'];

const CHECKS = [checkCounts, checkFields, checkCredentials, checkPrerequisites, checkHelm, reportUnchecked];

/** What applying would do, errors first. */
export function preflight(survey: Survey): LiveFinding[] {
  const ofRules = runRules(survey.targets.map(({ wanted }) => wanted)).filter(({ rule }) =>
    RULES_OF_OWNERSHIP.includes(rule),
  );
  return [
    ...CHECKS.flatMap((check) => [...check(survey)]),
    ...ofRules.map((finding) => ({ ...finding, isCuredByAdopt: false })),
  ].sort((a, b) => a.severity.localeCompare(b.severity));
}
