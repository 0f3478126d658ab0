/** The dotted path of each prop in a zod schema, down to `depth` levels. */
export function propPaths(schema, depth = 3) {
  const { shape, innerType, element, options, in: input, getter } = schema.def;
  if (depth === 0) return [];
  if (!shape) {
    const inner = [innerType, element, input, options, getter?.()].flat().filter(Boolean);
    return [...new Set(inner.flatMap((it) => propPaths(it, depth)))];
  }
  return Object.entries(shape).flatMap(([key, it]) => [
    key,
    ...propPaths(it, depth - 1).map((path) => `${key}.${path}`),
  ]);
}
