import { expect, test } from 'vitest';
import { formatQuantity, parseQuantity, roundUpToMilli } from '../../src/kubernetes/quantity.js';
import { useControlPlane } from './support/control-plane.js';

const cluster = useControlPlane();

test('our spelling of a quantity has the value the server gives it, and is stored unchanged', async () => {
  const numbers = ['0', '1', '0.1', '0.25', '1.2', '1.5', '.5', '1000', '1024', '1536', '0.0001', '2048.0'];
  const suffixes = ['', 'm', 'k', 'M', 'G', 'Ki', 'Mi', 'Gi', 'Ti', 'e3'];
  const written = numbers.flatMap((number) => suffixes.map((suffix) => number + suffix));
  const ours = written.map((text) => formatQuantity(roundUpToMilli(parseQuantity(text))));

  async function stored(quantities) {
    const containers = quantities.map((cpu, i) => ({ name: `c${i}`, image: 'app', resources: { requests: { cpu } } }));
    const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'quantities' }, spec: { containers } };
    const live = JSON.parse(await cluster.apply([pod], ['--server-side', '--dry-run=server', '-o', 'json']));
    return live.spec.containers.map(({ resources }) => resources.requests.cpu);
  }

  expect(await stored(ours)).toEqual(ours);
  expect(await stored(written)).toEqual(ours);
  expect(ours).not.toEqual(written);
});
