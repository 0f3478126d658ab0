import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applySetFlag } from '../../src/helm/values/set-flag.js';
import { InputError } from '../../src/manifests/input-error.js';
import { setLines } from '../support/set-lines.js';

test('any line gives values or a clear error, and changes neither its input nor a prototype', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'a1.,=[]{}\\-', '__proto__', 'constructor', 'null') });
  const property = fc.property(fc.oneof(setLines, noise, fc.string({ unit: 'binary' })), (line) => {
    const values = { a: { b: [1] } };
    try {
      expect(applySetFlag(values, line, '--set')).toHaveProperty('a');
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
    expect(values).toEqual({ a: { b: [1] } });
    expect(Object.keys(Object.prototype)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test.each([
  ['a[70000]=1', 'expected a number from 0 to 65536'],
  [`${'a.'.repeat(40)}a=1`, 'nested more than 30 levels'],
  ['a={1,2', 'has a list that does not end'],
])('refuses %s', (line, message) => {
  expect(() => applySetFlag({}, line, '--set')).toThrow(message);
});
