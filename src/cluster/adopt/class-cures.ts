import { type KubeObject, mappingAt, stringAt } from '../../manifests/object.js';
import { LAST_APPLIED } from '../ownership/applier.js';
import { pathOf } from '../ownership/field-set.js';
import { planHandover } from '../ownership/handover.js';
import { owns } from '../ownership/owners.js';
import { frozenDifferences, STORAGE_CLASS } from '../survey/storage-class.js';
import type { Survey, Target } from '../survey/survey.js';
import type { Cure } from './step.js';

/** A volume keeps what its class said when it was made, so a class can be replaced under it. */
export function classCures(target: Target, live: KubeObject | undefined, survey: Survey): Cure[] {
  const { wanted } = target;
  if (wanted.type !== STORAGE_CLASS) return [];
  const create = (): Cure => ({
    summary: 'create it from the manifest',
    write: { verb: 'create', body: withOthersMarks(target, survey) },
  });
  if (!live) {
    const isInUse = survey.targets.some((other) => stringAt(other.live, 'spec', 'storageClassName') === wanted.name);
    return target.live || isInUse ? [create()] : [];
  }
  const fields = frozenDifferences(wanted, live);
  if (fields.length === 0) return [];
  const summary = `delete it, to change ${fields.join(', ')}; its volumes are unaffected`;
  return [{ summary, write: { verb: 'delete' } }, create()];
}

/** Keeps the labels and annotations that no applier wrote, such as the one that makes it the default class. */
function withOthersMarks({ wanted: { object }, live }: Target, { applier }: Survey): KubeObject {
  const fields = live ? planHandover(object, live, applier, false).applierFields : [];
  const marks = ['labels', 'annotations'].map((field) => {
    const others = Object.entries(mappingAt(live, 'metadata', field)).filter(
      ([key]) => key !== LAST_APPLIED && !owns({ fields }, pathOf('metadata', field, key)),
    );
    return [field, { ...Object.fromEntries(others), ...mappingAt(object, 'metadata', field) }];
  });
  return { ...object, metadata: { ...mappingAt(object, 'metadata'), ...Object.fromEntries(marks) } };
}
