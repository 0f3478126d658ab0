import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Testing } from 'cdk8s';
import { describe, expect, test } from 'vitest';
import { OpenStudioWeb, OpenStudioWorker } from '../../src/index.js';
import { synthesize } from '../../src/openstudio/synthesize.js';
import { webCpusFor } from '../../src/openstudio/workloads/web/web-warnings.js';
import { ENVIRONMENTS, ROOT } from '../support/dist.js';
import { warningsOf } from '../support/warnings.js';

const withoutSubject = (warning) => warning.replace(/^\w+ '[^']+': /, '');
const told = (props) => warningsOf(() => synthesize({ provider: 'aws', ...props })).map(withoutSubject);
const fleet = (maxReplicas) => ({ autoscaling: { minReplicas: 1, maxReplicas } });

function toldAlone(Construct, props) {
  const chart = Testing.chart();
  new Construct(chart, 'alone', props);
  return warningsOf(() => chart.node.root.synth()).map(withoutSubject);
}

test.each(ENVIRONMENTS)('%s gets no warning', async (name) => {
  expect(told((await import(`../../src/environments/${name}.ts`)).default)).toEqual([]);
});

describe('web', () => {
  test('is too small for the ceiling of all pools together', () => {
    expect(told({ worker: fleet(20), workerPools: { spot: fleet(2000) } })).toEqual([
      'web.resources.requests.cpu: with 1 CPU, web keeps up with at most 2000 workers, ' +
        "but there can be 2020; set it to '3' or more (docs/sizing.md)",
    ]);
    expect(told({ worker: fleet(2000) })).toEqual([]);
  });

  const requests = (given) => ({ resources: { requests: { cpu: '8', ...given } } });
  test.each([
    [600, (cpu) => requests({ cpu }), '250m', /^web\.resources\.requests\.cpu: with 0\.25 CPU/],
    [4001, (cpu) => ({ resources: { limits: { cpu } } }), 2, /^web\.resources\.limits\.cpu: with 2 CPU/],
    [4001, (cpu) => ({ resources: { requests: { cpu: 0 }, limits: { cpu } } }), 2, /^web\.resources\.limits\.cpu/],
    [4001, (memory) => requests({ memory }), '512Mi', /^web\.resources\.requests\.memory: 512Mi gives a pool of 2,/],
    [4001, (maxPool) => ({ ...requests(), maxPool }), 2, /^web\.maxPool: a pool of 2 /],
    [119, (maxRequests) => ({ maxRequests }), 111, /^web\.maxRequests: with a queue of 111, .* 118 workers at once/],
  ])('for %i workers is told of one field, and its fix ends the warning (%#)', (workers, web, value, warning) => {
    const warnings = told({ worker: fleet(workers), web: web(value) });
    expect(warnings).toEqual([expect.stringMatching(warning)]);
    const [, text, number] = /set it to (?:'(.+)'|(\d+)) or more/.exec(warnings[0]);
    expect(told({ worker: fleet(workers), web: web(text ?? Number(number)) })).toEqual([]);
  });

  test('shares the fleet among its pods, and is not judged while it has none', () => {
    const web = { replicas: 2, allowMultiplePods: true };
    expect(told({ worker: fleet(4000), web })).toEqual([]);
    expect(told({ worker: fleet(5000), web })).toEqual([expect.stringContaining('can be 2500 for each pod;')]);
    expect(told({ worker: fleet(5000), web: { replicas: 0 } })).toEqual([]);
  });

  test('that stands alone is judged by maxWorkers', () => {
    expect(toldAlone(OpenStudioWeb, { maxWorkers: 3000 })).toEqual([
      expect.stringMatching(/^resources\.requests\.cpu/),
    ]);
    expect(toldAlone(OpenStudioWeb, {})).toEqual([]);
  });

  test("the manual's table is what the warnings reckon with, and gets none", () => {
    const rows = readFileSync(join(ROOT, 'docs/sizing.md'), 'utf8').match(/^\| [\d,]+ \|.*/gm);
    expect(rows.length).toBeGreaterThan(3);
    for (const row of rows) {
      const workers = Number(row.split('|')[1].replace(',', ''));
      const cpus = [5, 10, 20].map((minutes) => webCpusFor(workers, minutes));
      expect(row).toContain(`| ${cpus.map((cpu) => `${cpu}, ${2 * cpu}Gi`).join(' | ')} |`);
      for (const cpu of cpus) {
        expect(told({ worker: fleet(workers), web: requests({ cpu, memory: `${2 * cpu}Gi` }) })).toEqual([]);
      }
    }
  });
});

describe("a worker's scratch space", () => {
  const limit = (size) => ({ resources: { limits: { 'ephemeral-storage': size } } });

  test.each([
    [{ scratchSizeLimit: '500Mi' }, /^worker\.scratchSizeLimit: past 500Mi .* set it to '1Gi' or more/],
    [{ scratchSizeLimit: 20 }, /^worker\.scratchSizeLimit: past 20 bytes /],
    [{ scratchSizeLimit: '9Gi', ...limit('200M') }, /^worker\.resources\.limits.*ephemeral-storage.*: past 200M /],
  ])('is too small with %j, which is said once though a pool inherits it', (worker, warning) => {
    expect(told({ worker, workerPools: { spot: fleet(5) } })).toEqual([expect.stringMatching(warning)]);
  });

  test('is judged in a pool, and in workers that stand alone', () => {
    const small = { scratchSizeLimit: '100Mi' };
    expect(told({ workerPools: { spot: small } })).toEqual([expect.stringMatching(/^workerPools\.spot\.scratch/)]);
    expect(toldAlone(OpenStudioWorker, small)).toEqual([expect.stringMatching(/^scratchSizeLimit: /)]);
  });

  test.each([{ scratchSizeLimit: '1Gi' }, limit('1Gi'), { resources: { requests: { 'ephemeral-storage': '100Mi' } } }])(
    'is not too small with %j',
    (worker) => expect(told({ worker })).toEqual([]),
  );
});
