import { isDeepStrictEqual } from 'node:util';
import type { Resource } from '../../kubernetes/resource.js';
import { allContainersOf } from '../../kubernetes/workload.js';
import { type KubeObject, listAt, stringAt, valueAt } from '../../manifests/object.js';
import { type Applier, forcesConflicts } from '../ownership/applier.js';
import { type FieldPath, fieldName, fieldValue, isUnder } from '../ownership/field-set.js';
import { planHandover } from '../ownership/handover.js';
import { isAbsorbed } from '../ownership/owners.js';
import { isAutoscaled } from '../ownership/scaling.js';
import { frozenDifferences } from '../survey/storage-class.js';
import type { Cause, Target } from '../survey/survey.js';
import { type Check, finding, type LiveFinding, listed } from './check.js';
import { immutableChanges } from './immutable.js';

const HELM_MARKS = /^metadata\.(labels\.app\.kubernetes\.io\/managed-by|annotations\.meta\.helm\.sh\/.*)$/;

/** What the dry runs showed. */
export const checkFields: Check = function* ({ targets, applier }) {
  for (const target of targets) {
    const immutable = immutableChanges(target, targets);
    yield* immutable;
    if (immutable.length > 0) continue;
    yield* conflicts(target, applier);
    yield* refusals(target);
    yield* leftBehind(target, applier);
  }
};

function* conflicts({ wanted, trials }: Target, applier: Applier): Generator<LiveFinding> {
  if (trials.conflicts.length === 0) return;
  const managers = listed(trials.conflicts.map(({ message }) => message.replace(/^conflict with | using .*/g, '')));
  const fields = listed(trials.conflicts.map(({ field }) => field.slice(1)));
  const isForced = forcesConflicts(applier);
  yield finding('field-conflict', isForced ? 'warning' : 'error', wanted, {
    message: `${isForced ? 'the apply overwrites' : 'the apply fails on a conflict over'} ${fields}, owned by ${managers}`,
    adopt: `hands the fields to ${applier.manager}`,
  });
}

function* refusals({ wanted, live, trials: { asIs, afterAdopt } }: Target): Generator<LiveFinding> {
  const describeAll = (causes: readonly Cause[]) =>
    listed(causes.map(({ field, message }) => (field ? `${field}: ${message}` : message)));
  if (afterAdopt.causes.length > 0) {
    yield finding('apply-refused', 'error', wanted, {
      message: `the server refuses it: ${describeAll(afterAdopt.causes)}`,
      remedy: 'correct the manifest; kubectl apply --dry-run=server shows the whole message',
    });
    return;
  }
  const strategy = asIs.causes.filter(({ field }) => field.endsWith('.rollingUpdate'));
  const variables = asIs.causes.filter(({ field }) => /\.env\[\d+\]\.valueFrom$/.test(field));
  const others = asIs.causes.filter((cause) => !strategy.includes(cause) && !variables.includes(cause));
  const handsOver = "hands the former manager's fields over, so that the apply removes them";
  if (strategy.length > 0) {
    yield finding('stale-rolling-update', 'error', wanted, {
      field: ['spec', 'strategy'],
      message:
        'the apply is refused, even when forced: the live rollingUpdate would stay under a strategy that forbids it',
      adopt: 'switches the strategy and clears the block in one write, which restarts no pod',
    });
  }
  if (variables.length > 0 && live) {
    yield finding('stale-env-value', 'error', wanted, {
      message: `the apply is refused, even when forced: ${listed(switchedVariables(wanted, live))} would have both a value and a valueFrom`,
      adopt: handsOver,
    });
  }
  if (others.length > 0) {
    const message = `the apply is refused over what a former manager left: ${describeAll(others)}`;
    yield finding('stale-fields', 'error', wanted, { message, adopt: handsOver });
  }
}

function switchedVariables(wanted: Resource, live: KubeObject): string[] {
  const variablesOf = (object: KubeObject) =>
    allContainersOf({ ...wanted, object }).flatMap((container) => listAt(container, 'env'));
  const current = variablesOf(live);
  const isPlain = (variable: unknown) => valueAt(variable, 'valueFrom') == null;
  const nameOf = (variable: unknown) => stringAt(variable, 'name') ?? '';
  return variablesOf(wanted.object)
    .filter((stated) => current.some((it) => nameOf(it) === nameOf(stated) && isPlain(it) !== isPlain(stated)))
    .map(nameOf);
}

/** The server's defaults are among a manager's fields too. They are the same with or without adopt, and so are left out. */
export function staleFieldsOf({ wanted, live, scaling, trials }: Target, applier: Applier): string[] {
  const cleaned = trials.afterAdopt.result;
  if (!live || !cleaned || frozenDifferences(wanted, live).length > 0) return [];
  const stale = planHandover(wanted.object, live, applier, isAutoscaled(scaling))
    .transfers.filter(({ from }) => !isAbsorbed(from, applier))
    .flatMap(({ fields }) => fields)
    .filter((path) => {
      const [stated, left, clean] = [wanted.object, trials.asIs.result ?? live, cleaned].map((it) =>
        fieldValue(it, path),
      );
      return stated === undefined && left !== undefined && !isDeepStrictEqual(left, clean);
    })
    .filter((path) => !hasOwnFinding(path))
    // Labels and annotations are named one by one.
    .filter((path) => path[0] !== 'f:metadata' || path.length > 2);
  return stale
    .filter((path) => !stale.some((parent) => parent.length < path.length && isUnder(path, parent)))
    .map(fieldName)
    .filter((name) => !HELM_MARKS.test(name))
    .map((name) => name.replace(/^spec\.template\.spec\./, ''));
}

/** These block the apply, and are reported as such. */
function hasOwnFinding(path: FieldPath): boolean {
  return path.includes('f:rollingUpdate') || (path.at(-3) === 'f:env' && path.at(-1) === 'f:value');
}

function* leftBehind(target: Target, applier: Applier): Generator<LiveFinding> {
  const stale = staleFieldsOf(target, applier);
  if (stale.length === 0) return;
  yield finding('stale-fields', 'warning', target.wanted, {
    message: `the manifest lacks these fields of a former manager, yet the apply leaves them: ${listed(stale)}`,
    adopt: 'hands them over, so that the apply removes them',
    remedy: 'first add any that you want to keep to the manifests',
  });
}
