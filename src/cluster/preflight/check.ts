import { locate, type Resource } from '../../kubernetes/resource.js';
import type { Finding, Severity } from '../../rules/engine/finding.js';
import type { Survey } from '../survey/survey.js';

export const LIVE_RULES = [
  'count-changes',
  'live-replace',
  'other-count-writer',
  'stuck-at-zero',
  'second-autoscaler',
  'field-conflict',
  'apply-refused',
  'stale-rolling-update',
  'stale-env-value',
  'stale-fields',
  'immutable-change',
  'missing-api',
  'missing-secret',
  'missing-object',
  'credentials-differ',
  'upgrade-deletes',
  'not-in-release',
  'helm-release',
  'cluster-admin-binding',
  'not-checked',
] as const;

type LiveRule = (typeof LIVE_RULES)[number];

export interface LiveFinding extends Finding {
  readonly isCuredByAdopt: boolean;
}

export type Check = (survey: Survey) => Iterable<LiveFinding>;

interface Problem {
  readonly field?: readonly string[];
  readonly message: string;
  /** What the user does about it. */
  readonly remedy?: string;
  /** What adopt does about it. */
  readonly adopt?: string;
}

const LONGEST_LIST = 6;

export function finding(rule: LiveRule, severity: Severity, on: Resource, problem: Problem): LiveFinding {
  const { field, message, remedy, adopt } = problem;
  const { object, file, line } = locate(on, field);
  const remedies = [adopt && `run openstudio-k8s adopt, which ${adopt}`, remedy].filter(Boolean);
  return {
    rule,
    severity,
    object,
    message,
    remedy: remedies.join('; '),
    file,
    line,
    isCuredByAdopt: adopt !== undefined,
  };
}

export function listed(items: readonly string[]): string {
  const distinct = [...new Set(items)];
  const more = distinct.length - LONGEST_LIST;
  return distinct.slice(0, LONGEST_LIST).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
