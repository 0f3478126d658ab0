import { describe, locate, type Resource } from '../../kubernetes/resource.js';
import { valueAt } from '../../manifests/object.js';
import type { Finding } from './finding.js';
import type { Inventory } from './inventory.js';
import type { Hazard } from './rule.js';
import { doubtAbout, neverMeet } from './togetherness.js';

const MOST_FILES_NAMED = 3;

/** The findings of one rule, without the waived ones. What several definitions of an object lead to is said once. */
export function toFindings(rule: string, hazards: Iterable<Hazard>, inventory: Inventory): Finding[] {
  const findings = new Map<string, Finding>();
  for (const hazard of hazards) {
    const finding = neverMeet(hazard) ? undefined : toFinding(rule, hazard, inventory);
    if (!finding) continue;
    const key = [finding.file, finding.line, hazard.on.identity, hazard.message].join('\n');
    const earlier = findings.get(key);
    if (!earlier || (earlier.severity === 'warning' && finding.severity === 'error')) findings.set(key, finding);
  }
  return [...findings.values()];
}

function toFinding(rule: string, hazard: Hazard, inventory: Inventory): Finding | undefined {
  const { on, involving = [], waivedBy = [] } = hazard;
  const others = [...involving, ...waivedBy];
  const waiver = `single-owner/waive.${rule}`;
  const reasons = [on, ...others].map(({ object }) => valueAt(object, 'metadata', 'annotations', waiver));
  if (reasons.some(isReason)) return undefined;

  const doubt = doubtAbout(hazard, inventory);
  const lacksReason = reasons.some((reason) => reason !== undefined);
  const { object, file, line } = locate(on, hazard.field);
  return {
    rule,
    severity: doubt ? 'warning' : (hazard.severity ?? 'error'),
    object,
    message: hazard.message + (doubt ? ` (${doubt})` : '') + whereabouts(others, on),
    remedy: hazard.remedy + (lacksReason ? `; the annotation ${waiver} counts only with a reason as its value` : ''),
    file,
    line,
  };
}

function isReason(value: unknown): boolean {
  return typeof value === 'string' && !/^(true|false|yes|no|)$/i.test(value.trim());
}

function whereabouts(others: readonly Resource[], on: Resource): string {
  const elsewhere = others.filter(({ file }) => file !== undefined && file !== on.file).slice(0, MOST_FILES_NAMED);
  const places = elsewhere.map((other) => {
    const { file, line } = locate(other);
    return `; ${describe(other)} is in ${file}${line === null ? '' : `:${line}`}`;
  });
  return places.join('');
}
