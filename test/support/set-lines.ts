import fc from 'fast-check';

const joined = (parts, separator, maxLength) =>
  fc.array(parts, { minLength: 1, maxLength }).map((items) => items.join(separator));

const name = fc.constantFrom('a', 'b', 'c', 'a\\.b', 'a[0]', 'b[2]', 'c[0][1]', 'd e');
const scalar = fc.oneof(
  fc.constantFrom('', '0', '7', '007', '-3', '+4', '1.5', '1e3', 'true', 'FALSE', 'yes', 'x=y', 'a\\,b', '\\{', 'é '),
  fc.stringMatching(/^[-a-c0-2.[\]]{0,4}$/),
);
const value = fc.oneof(
  scalar,
  scalar,
  joined(scalar, ',', 3).map((items) => `{${items}}`),
);

/** Lines for `--set`: mostly well formed, with keys that often collide. */
export const setLines = joined(
  fc.tuple(joined(name, '.', 3), value).map((pair) => pair.join('=')),
  ',',
  3,
);
