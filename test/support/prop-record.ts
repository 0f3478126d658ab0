import { armsOf, choicesOf, isOptional } from './schema-parts.js';

const FEWEST_LINES_TO_SHARE = 6;

/** The props within any of the schemas, by key. `*` stands for any key of a map, and a list for its items. */
function nodeOf(schemas) {
  const opened = (arm) => (arm.def.element ? armsOf(arm.def.element).flatMap(opened) : [arm]);
  const arms = [...new Set(schemas.flatMap(armsOf).flatMap(opened))];
  const fields = arms.flatMap(({ def }) => Object.entries(def.valueType ? { '*': def.valueType } : (def.shape ?? {})));
  const children = [...new Set(fields.map(([key]) => key))].map((key) => {
    const alternatives = fields.filter(([other]) => other === key).map(([, schema]) => schema);
    return { key, mark: alternatives.some(isOptional) ? '?' : '', ...nodeOf(alternatives) };
  });
  return {
    children,
    choices: [...new Set(arms.flatMap(choicesOf))].filter((it) => typeof it !== 'boolean').map((it) => `'${it}'`),
    size: children.reduce((sum, { size }) => sum + size + 1, 0),
  };
}

/**
 * A line for each prop at any depth: its construct, its path, `?` if optional, and the words that it takes. Where
 * the props within it repeat those of an earlier one, `= that one` stands for them.
 */
export function propRecord(constructs) {
  const firstWith = new Map();
  const linesOf = ({ key, mark, choices, children, size }, parent) => {
    const path = parent + key;
    const line = [path + mark, ...choices].join(' ');
    const contents = JSON.stringify(children);
    if (firstWith.has(contents)) return `${line} = ${firstWith.get(contents)}`;
    if (size >= FEWEST_LINES_TO_SHARE) firstWith.set(contents, path);
    return [line, ...children.flatMap((child) => linesOf(child, `${path}.`))];
  };
  return Object.entries(constructs).flatMap(([name, { schema }]) =>
    nodeOf([schema]).children.flatMap((child) => linesOf(child, `${name} `)),
  );
}

/** Each single thing that a record promises. */
export function expanded(record) {
  const facts = [];
  for (const line of record) {
    const [own, original] = line.split(' = ');
    const [, path, mark, choices] = /^(\S+ [^\s?]+)(\??) ?(.*)/.exec(own);
    const within = original ? facts.filter((fact) => fact.startsWith(`${original}.`)) : [];
    facts.push(
      path,
      ...[mark && 'is optional', ...choices.split(' ')].filter(Boolean).map((detail) => `${path} ${detail}`),
      ...within.map((fact) => path + fact.slice(original.length)),
    );
  }
  return facts;
}
