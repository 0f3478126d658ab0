const openedSchemas = new WeakMap();

/** The object that a lazy schema stands for, with the refinements of both. */
function opened(lazy) {
  if (!openedSchemas.has(lazy)) openedSchemas.set(lazy, lazy.unwrap().check(...(lazy.def.checks ?? [])));
  return openedSchemas.get(lazy);
}

/** The alternatives that a zod schema takes, without what wraps them. */
export function armsOf(schema) {
  const { type, innerType, in: input, options } = schema.def;
  if (type === 'lazy') return [opened(schema)];
  if (type === 'nullable') return [...armsOf(innerType), { def: { type: 'literal', values: [null] } }];
  const inner = options ?? [innerType ?? input].filter(Boolean);
  return inner.length > 0 ? inner.flatMap(armsOf) : [schema];
}

/** The values of an arm that has only a few. */
export function choicesOf({ def }) {
  return def.type === 'boolean' ? [true, false] : Object.values(def.values ?? def.entries ?? []);
}

export function isOptional(schema) {
  return schema.def.type === 'optional';
}
