import { dirname } from 'node:path';
import { locate, type Resource, toResource } from '../../kubernetes/resource.js';
import { type SourcedObject, valueAt } from '../../manifests/object.js';
import { autoscalerBounds } from '../autoscaler-bounds.js';
import { autoscalerTargetMissing } from '../autoscaler-target-missing.js';
import { budgetBlocksDrain } from '../budget-blocks-drain.js';
import { competingAutoscalers } from '../competing-autoscalers.js';
import { jobWritesReplicas } from '../job-writes-replicas.js';
import { metricUnavailable } from '../metric-unavailable.js';
import { recreateWithRollingUpdate } from '../recreate-with-rolling-update.js';
import { replaceResetsReplicas } from '../replace-resets-replicas.js';
import { replicasWithAutoscaler } from '../replicas-with-autoscaler.js';
import { selectorOverlap } from '../selector-overlap.js';
import { singleNodeVolume } from '../single-node-volume.js';
import type { Finding } from './finding.js';
import { Inventory } from './inventory.js';
import type { Hazard, Rule } from './rule.js';

export const RULES: Readonly<Record<string, Rule>> = {
  'replicas-with-autoscaler': replicasWithAutoscaler,
  'competing-autoscalers': competingAutoscalers,
  'autoscaler-target-missing': autoscalerTargetMissing,
  'autoscaler-bounds': autoscalerBounds,
  'metric-unavailable': metricUnavailable,
  'selector-overlap': selectorOverlap,
  'job-writes-replicas': jobWritesReplicas,
  'budget-blocks-drain': budgetBlocksDrain,
  'replace-resets-replicas': replaceResetsReplicas,
  'recreate-with-rolling-update': recreateWithRollingUpdate,
  'single-node-volume': singleNodeVolume,
};

/** @param namespace of the objects that state none, if it is known */
export function runRules(objects: readonly SourcedObject[], namespace?: string): Finding[] {
  const inventory = new Inventory(objects.map((object) => toResource(object, namespace)));
  return Object.entries(RULES).flatMap(([rule, find]) =>
    [...find(inventory)].flatMap((hazard) => toFinding(rule, hazard, inventory) ?? []),
  );
}

function toFinding(rule: string, hazard: Hazard, inventory: Inventory): Finding | undefined {
  const { on, involving = [], waivedBy = [] } = hazard;
  const waiver = `single-owner/waive.${rule}`;
  const reasons = [on, ...involving, ...waivedBy].map(({ object }) =>
    valueAt(object, 'metadata', 'annotations', waiver),
  );
  if (reasons.some(isReason)) return undefined;

  const doubt = doubtAbout(on, involving, inventory);
  const lacksReason = reasons.some((reason) => reason !== undefined);
  const { object, file, line } = locate(on, hazard.field);
  return {
    rule,
    severity: doubt ? 'warning' : (hazard.severity ?? 'error'),
    object,
    message: hazard.message + (doubt ? ` (${doubt})` : ''),
    remedy: hazard.remedy + (lacksReason ? `; the annotation ${waiver} counts only with a reason as its value` : ''),
    file,
    line,
  };
}

function isReason(value: unknown): boolean {
  return typeof value === 'string' && !/^(true|false|yes|no|)$/i.test(value.trim());
}

/** Why the input does not settle that these objects reach a cluster together, as they are written. */
function doubtAbout(on: Resource, others: readonly Resource[], { patches }: Inventory): string | undefined {
  if (others.some(({ namespace }) => namespace !== on.namespace)) {
    return 'if they are applied to one namespace; --namespace settles it';
  }
  const inOtherOverlay = ({ isKustomized, file = '' }: Resource) =>
    isKustomized && on.isKustomized && dirname(file) !== dirname(on.file ?? '');
  const isOverlaid = others.some(inOtherOverlay) || [on, ...others].some((resource) => patches.has(resource));
  return isOverlaid ? 'unless Kustomize changes that; checking the output of kustomize build settles it' : undefined;
}
