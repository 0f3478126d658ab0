import { boundsOf } from '../kubernetes/autoscaler.js';
import { describe, type Resource } from '../kubernetes/resource.js';
import { matches, parseSelector } from '../kubernetes/selector.js';
import { DEPLOYMENT, fixedCountOf, podLabelsOf, podSpecOf, podsIn, SCALABLE } from '../kubernetes/workload.js';
import { listAt, stringAt, valueAt } from '../manifests/object.js';
import type { Hazard, Rule } from './engine/rule.js';

const HOST_LABEL = 'kubernetes.io/hostname';
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

export const singleNodeVolume: Rule = function* (inventory) {
  for (const on of inventory.ofType(...SCALABLE)) {
    const [autoscaler] = inventory.autoscaled.all(on);
    const overlap = overlapOf(on, autoscaler);
    if (!overlap) continue;
    const template = inventory.templateHolder(on);
    // A StatefulSet's claim template replaces the volume of its name.
    const perPod = listAt(on.object, 'spec', 'volumeClaimTemplates').map((it) => stringAt(it, 'metadata', 'name'));
    for (const volume of listAt(podSpecOf(template), 'volumes').filter(
      (it) => !perPod.includes(stringAt(it, 'name')),
    )) {
      const name = stringAt(volume, 'persistentVolumeClaim', 'claimName');
      const claim = name && inventory.resolve({ group: '', kind: 'PersistentVolumeClaim', name }, on).at(-1);
      const mode = claim && exclusiveMode(claim, valueAt(volume, 'persistentVolumeClaim', 'readOnly') === true);
      if (!claim || !mode || (mode === 'ReadWriteOnce' && staysOnOneNode(template))) continue;
      const holder = mode === 'ReadWriteOnce' ? 'node' : 'pod';
      const message = `claim ${name} is ${mode}, for one ${holder} at a time, but ${overlap.message}`;
      yield { ...overlap, on, involving: [claim, ...(autoscaler ? [autoscaler] : [])], message };
    }
  }
};

function exclusiveMode({ object }: Resource, isReadOnly: boolean): string | undefined {
  const modes = listAt(object, 'spec', 'accessModes');
  if (modes.includes('ReadWriteMany') || (isReadOnly && modes.includes('ReadOnlyMany'))) return undefined;
  return ['ReadWriteOncePod', 'ReadWriteOnce'].find((mode) => modes.includes(mode));
}

/** Why two of its pods could need the volume at once. */
function overlapOf(workload: Resource, autoscaler: Resource | undefined): Omit<Hazard, 'on'> | undefined {
  const most = autoscaler ? boundsOf(autoscaler).ceiling : fixedCountOf(workload);
  if (most > 1) {
    return {
      field: ['spec', 'template', 'spec', 'volumes'],
      message: `${autoscaler ? `${describe(autoscaler)} adds pods` : `there are ${most} replicas`}; those that cannot attach it never start`,
      remedy: 'use a ReadWriteMany claim, a StatefulSet with a claim per pod, or a single pod',
    };
  }
  const strategy = valueAt(workload.object, 'spec', 'strategy');
  if (workload.type !== DEPLOYMENT || most < 1 || stringAt(strategy, 'type') === 'Recreate') return undefined;
  const setting = (name: string) => valueAt(strategy, 'rollingUpdate', name) ?? '25%';
  if (!podsIn(setting('maxSurge'), most, Math.ceil)) return undefined;
  const oldPodWaits = !podsIn(setting('maxUnavailable'), most, Math.floor);
  return {
    field: ['spec', 'strategy'],
    severity: oldPodWaits ? 'error' : 'warning',
    message: oldPodWaits
      ? 'a rolling update keeps the old pod until the new one is ready, so the rollout can hang for good'
      : 'a rolling update starts the new pod while the old one still holds it',
    remedy: 'set strategy.type: Recreate, or maxSurge: 0 with maxUnavailable: 1',
  };
}

function staysOnOneNode(workload: Resource): boolean {
  const spec = podSpecOf(workload);
  if (stringAt(spec, 'nodeName') || stringAt(spec, 'nodeSelector', HOST_LABEL)) return true;
  const [term, ...otherTerms] = listAt(spec, 'affinity', 'nodeAffinity', REQUIRED, 'nodeSelectorTerms');
  const namesOneNode = [...listAt(term, 'matchExpressions'), ...listAt(term, 'matchFields')].some(
    (expression) =>
      [HOST_LABEL, 'metadata.name'].includes(stringAt(expression, 'key') ?? '') &&
      stringAt(expression, 'operator') === 'In' &&
      listAt(expression, 'values').length === 1,
  );
  const followsItself = listAt(spec, 'affinity', 'podAffinity', REQUIRED).some((affinity) => {
    const selector = parseSelector(valueAt(affinity, 'labelSelector'));
    return stringAt(affinity, 'topologyKey') === HOST_LABEL && selector && matches(selector, podLabelsOf(workload));
  });
  return (namesOneNode && otherTerms.length === 0) || followsItself;
}
