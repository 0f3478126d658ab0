import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/manifests/input-error.js';
import { awkwardText, PLACES_AND_WRITERS, textIn, yamlWithText } from '../support/awkward-text.js';
import { useControlPlane } from './support/control-plane.js';

const cluster = useControlPlane();

test.each(PLACES_AND_WRITERS)('a sample of %s text from %s reaches the server unchanged', async (place, writer) => {
  const samples = fc.sample(awkwardText, { seed: 2, numRuns: 200 }).flatMap((text, index) => {
    try {
      return { text, yaml: yamlWithText(place, writer, text, `app-${index}`) };
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  const stored = await cluster.apply(samples.map(({ yaml }) => yaml).join('---\n'), [
    '--server-side',
    '--dry-run=server',
    '-o',
    'json',
  ]);
  expect(JSON.parse(stored).items.map((item) => textIn(place, item))).toEqual(samples.map(({ text }) => text));
});
