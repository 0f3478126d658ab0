import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../src/manifests/input-error.js';
import { toYaml } from '../src/manifests/write.js';
import { synthesize } from '../src/openstudio/synthesize.js';
import { runRules } from '../src/rules/engine/run-rules.js';
import { awkwardText, PLACES_AND_WRITERS, textIn, yamlWithText } from './support/awkward-text.js';
import { objectsIn } from './support/render.js';

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const oneOf = fc.constantFrom;
const count = fc.nat(15_000);

const bounds = (lowest) =>
  fc
    .tuple(fc.integer({ min: lowest, max: 50 }), count)
    .map(([min, more]) => ({ minReplicas: min, maxReplicas: min + more + 1 }));
const autoscaled = (lowest, ...signals) =>
  fc.tuple(bounds(lowest), oneOf(...signals)).map(([limits, signal]) => ({ autoscaling: { ...limits, ...signal } }));

const anyCount = [
  fc.record({ replicas: count }),
  autoscaled(1, {}, { cpu: { averageUtilization: 5 } }, { memory: { averageValue: '1.5Gi' } }),
  autoscaled(0, { keda: { triggers: [{ type: 'redis', metadata: { listName: 'resque:queue:simulations' } }] } }),
];

const serverProps = fc.record({
  provider: oneOf('local', 'aws', 'google', 'azure', 'openstack', 'on-premises'),
  namespace: maybe(oneOf('on', 'energy', '123')),
  releaseName: maybe(oneOf('study', 'a'.repeat(53))),
  worker: maybe(fc.oneof(...anyCount, autoscaled(0, { outstandingWork: true }))),
  web: maybe(fc.oneof(...anyCount).map((settings) => ({ ...settings, allowMultiplePods: true }))),
  webBackground: maybe(fc.record({ replicas: fc.nat(3), allowMultiplePods: oneOf(true) })),
  jumpPod: maybe(fc.record({ replicas: fc.nat(3), colocateWithWeb: fc.boolean() })),
  sharedStorage: maybe(
    oneOf(
      { type: 'nfs' },
      { type: 'singleNode' },
      { type: 'storageClass', storageClassName: 'efs' },
      { type: 'existingClaim', claimName: 'mine' },
    ),
  ),
  exposure: maybe(oneOf({ type: 'nodePort' }, { type: 'publicLoadBalancer', sourceRanges: ['203.0.113.0/24'] })),
  nodeGroups: maybe(fc.record({ mode: oneOf('required', 'preferred') })),
  replicaGuard: maybe(fc.record({ mode: oneOf('deny', 'warn') })),
  clusterResources: maybe(fc.boolean()),
  networkPolicies: maybe(fc.boolean()),
});

test('any valid props give each count exactly one owner, and no finding', () => {
  const property = fc.property(serverProps, (props) => {
    const objects = objectsIn(toYaml(synthesize(props)));
    for (const { metadata, spec } of objects.filter(({ kind }) => kind === 'Deployment')) {
      const autoscalers = objects.filter((other) => other.spec?.scaleTargetRef?.name === metadata.name);
      expect(autoscalers.length + Number('replicas' in spec), metadata.name).toBe(1);
    }
    expect(runRules(objects.map((object) => ({ object })))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each(PLACES_AND_WRITERS)('any %s text is refused, or reads back the same from %s', (place, writer) => {
  let accepted = 0;
  const property = fc.property(awkwardText, (text) => {
    let yaml;
    try {
      yaml = yamlWithText(place, writer, text);
    } catch (error) {
      return void expect(error).toBeInstanceOf(InputError);
    }
    accepted++;
    expect(textIn(place, objectsIn(yaml)[0])).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
  expect(accepted).toBeGreaterThan(100);
});
