import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/manifests/input-error.js';
import { awkwardText, synthWithText, textIn } from '../support/awkward-text.js';
import { useControlPlane } from './support/control-plane.js';

const cluster = useControlPlane();

test.each(['label', 'annotation', 'env'])('a sample of text in a %s reaches the server unchanged', async (place) => {
  const samples = fc.sample(awkwardText, { seed: 2, numRuns: 200 }).flatMap((text, index) => {
    try {
      return { text, objects: synthWithText(place, text, `app-${index}`) };
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  const stored = await cluster.apply(
    samples.flatMap(({ objects }) => objects),
    ['--server-side', '--dry-run=server', '-o', 'json'],
  );
  expect(JSON.parse(stored).items.map((item) => textIn(place, item))).toEqual(samples.map(({ text }) => text));
});
