import { armsOf, choicesOf, isOptional } from '../support/schema-parts.js';
import { exceptionFor, PAIRS } from './exceptions.js';

// A part of a Deployment is handed on whole if it is Kubernetes' own or this large, so elsewhere one prop is tried.
const MOST_PROPS_TO_REPEAT = 12;

const accepts = (schema, value) => schema.safeParse(value, { jitless: true }).success;
const holdsProps = ({ def }) => ['object', 'array', 'record'].includes(def.type);
const keyFor = ({ keyType }) =>
  ['filler', '/filler', 'cpu', ...choicesOf(keyType)].find((key) => accepts(keyType, key));

/** Some small value that the schema takes. */
function fillerFor(schema, path) {
  const { values = [] } = exceptionFor(path);
  const candidates = armsOf(schema).flatMap((arm) => {
    const { shape, element, valueType } = arm.def;
    if (shape) return filled(arm, path, [{}]);
    if (element) return [[fillerFor(element, path)]];
    if (valueType) return { [keyFor(arm.def)]: fillerFor(valueType, `${path}.*`) };
    return [...choicesOf(arm), 'filler', '/filler', 1, ...PAIRS.map(([, second]) => second)];
  });
  return [...values, ...candidates].find((value) => accepts(schema, value));
}

/** Adds the same to each part: the required props, and one optional prop if more of them are valid with it. */
function filled(object, path, parts) {
  const fields = Object.entries(object.shape).filter(([key]) => !(key in parts[0]));
  const fill = ([key, schema]) => [key, fillerFor(schema, `${path}.${key}`)];
  const required = Object.fromEntries(fields.filter(([, schema]) => !isOptional(schema)).map(fill));
  let best = { valid: -1 };
  for (const extra of [undefined, ...fields.filter(([, schema]) => isOptional(schema))]) {
    const whole = parts.map((part) => ({ ...required, ...(extra && Object.fromEntries([fill(extra)])), ...part }));
    const valid = whole.filter((value) => accepts(object, value)).length;
    if (valid > best.valid) best = { valid, whole };
    if (valid >= Math.min(2, parts.length)) break;
  }
  return best.whole;
}

/**
 * A trial for each prop that holds a plain value: lists of values to try, and `within`, which makes whole props of
 * such a list that differ in nothing else.
 */
function* trialsOf(schema, path, within, walk) {
  const arms = armsOf(schema);
  const { values } = exceptionFor(path);
  if (values) {
    yield { path, within, lists: [values] };
    return;
  }
  const plain = arms.filter((arm) => !holdsProps(arm));
  const objects = arms.filter(({ def }) => def.shape);
  if (plain.length > 0) {
    const choices = plain.flatMap(choicesOf).slice(0, 5);
    const pairs = PAIRS.filter((pair) => pair.every((value) => accepts(schema, value)));
    const zero = (pair) => (typeof pair[0] === 'number' && accepts(schema, 0) ? [0] : []);
    if (pairs.length > 0) yield { path, within, lists: pairs.map((pair) => [...pair, ...zero(pair)]) };
    if (choices.length > 0 || pairs.length === 0) {
      yield { path, within, lists: [choices.length > 1 ? choices : [...choices, undefined]] };
    }
  }
  if (objects.length > 1) yield { path, within, lists: [objects.map((arm) => fillerFor(arm, path))] };

  for (const arm of arms.filter(holdsProps)) {
    const { element, valueType } = arm.def;
    const inside = (wrap) => (values) => within(values.map((value) => (value === undefined ? value : wrap(value))));
    if (element && !armsOf(element).every((item) => objects.includes(item))) {
      yield* trialsOf(
        element,
        path,
        inside((item) => [item]),
        walk,
      );
    } else if (valueType) {
      yield* trialsOf(
        valueType,
        `${path}.*`,
        inside((value) => ({ [keyFor(arm.def)]: value })),
        walk,
      );
    } else if (!element) {
      yield* trialsWithin(arm, path, within, walk, objects.length > 1);
    }
  }
}

function* trialsWithin(object, path, within, walk, isOneOfSeveral) {
  for (const [key, field] of Object.entries(object.shape)) {
    if (isOneOfSeveral && field.def.type === 'literal') continue;
    const place = `${path}.${key}`;
    const { beside } = exceptionFor(place);
    const withinField = (values) =>
      within(
        filled(
          object,
          path,
          values.map((value) => ({ ...beside, [key]: value })),
        ),
      );
    const trials = trialsOf(field, place, withinField, walk);
    const item = armsOf(field)[0].def.element ?? field.def.innerType ?? field;
    const [part] = armsOf(item);
    if (walk.handedOn.has(part)) {
      yield trials.next().value;
      continue;
    }
    const all = [...trials];
    if (walk.isDeployment && (item.def.type === 'lazy' || all.length > MOST_PROPS_TO_REPEAT)) walk.handedOn.add(part);
    yield* all;
  }
}

/** By construct. A path starts with the construct's name, and leaves out positions in lists. */
export function trialsFor(constructs) {
  const handedOn = new Set();
  return Object.entries(constructs).map(([name, { schema }]) => {
    const walk = { handedOn, isDeployment: name === 'AutoscaledDeployment' };
    return [name, [...trialsOf(schema, name, (props) => props, walk)]];
  });
}
