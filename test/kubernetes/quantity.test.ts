import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatQuantity, parseQuantity } from '../../src/kubernetes/quantity.js';

test.each([
  ['0.5', '500m'],
  ['1000m', '1'],
  ['1.5Gi', '1536Mi'],
  ['1024Mi', '1Gi'],
  ['1e3', '1e3'],
  [2000, '2k'],
])('%j is written as %j', (written, canonical) => {
  expect(formatQuantity(parseQuantity(written))).toBe(canonical);
});

test.each(['', 'Gi', '1GB', '1 Gi', '1gi', '-1', '1,5', '9Ei', null, Number.NaN])('%j is no quantity', (written) => {
  expect(parseQuantity(written)).toBeUndefined();
});

test('any input is refused, or keeps its amount in canonical form', () => {
  const nearMiss = fc.stringMatching(/^[+-]?\d{0,22}\.?\d{0,12}([numkKMGTPEe]i?-?\d{0,3})?$/);
  const property = fc.property(fc.oneof(nearMiss, fc.anything()), (written) => {
    const parsed = parseQuantity(written);
    if (parsed) expect(parseQuantity(formatQuantity(parsed)).nanos).toBe(parsed.nanos);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
