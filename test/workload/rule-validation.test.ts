import { ApiObject, Chart, Lazy, Testing } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { expect, test } from 'vitest';
import { AutoscaledDeployment, addRuleValidation, OpenStudioServer } from '../../src/index.js';
import { containers } from '../support/synth.js';

function addRawHpa(chart, name) {
  const spec = { maxReplicas: 5, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name } };
  new kplus.k8s.KubeHorizontalPodAutoscalerV2(chart, 'raw', { spec });
}

test("finds cdk8s-plus's default count beside a raw HPA, once it is added", () => {
  const chart = Testing.chart();
  addRawHpa(chart, new kplus.Deployment(chart, 'app', { containers: [{ image: 'app' }] }).name);
  expect(Testing.synth(chart)).toHaveLength(2);
  addRuleValidation(chart);
  expect(() => Testing.synth(chart)).toThrow('replicas-with-autoscaler');
});

test.each([
  [{ replicas: 2 }, 'replicas-with-autoscaler'],
  [{ autoscaling: { minReplicas: 1, maxReplicas: 2 } }, 'competing-autoscalers'],
])('a foreign HPA on %j fails the next synth, even from another chart', (owner, rule) => {
  const app = Testing.app();
  const { name } = new AutoscaledDeployment(new Chart(app, 'ours'), 'app', { containers, ...owner });
  expect(app.synthYaml()).toContain(name);
  addRawHpa(new Chart(app, 'theirs'), name);
  expect(() => app.synthYaml()).toThrow(rule);
});

test('two Deployments of one name in a chart fail the synth', () => {
  const chart = Testing.chart();
  for (const replicas of [1, 3])
    new AutoscaledDeployment(chart, `of-${replicas}`, { name: 'app', containers, replicas });
  expect(() => Testing.synth(chart)).toThrow('Deployment app is defined twice');
});

test('charts for different clusters are not judged as one', () => {
  const app = Testing.app();
  const onWork = { autoscaling: { minReplicas: 0, maxReplicas: 9, outstandingWork: true } };
  for (const [name, worker] of Object.entries({ cpu: {}, fixed: { replicas: 3 }, onWork })) {
    new OpenStudioServer(new Chart(app, name), 'server', { provider: 'aws', worker });
  }
  expect(app.synthYaml().match(/^kind: Namespace$/gm)).toHaveLength(3);
});

test('the rules run once per synth, however many charts there are', () => {
  const app = Testing.app();
  let readings = 0;
  const data = { value: Lazy.any({ produce: () => String(++readings) }) };
  new ApiObject(new Chart(app, 'counter'), 'map', { apiVersion: 'v1', kind: 'ConfigMap', data });
  for (const name of ['a', 'b', 'c'])
    new AutoscaledDeployment(new Chart(app, name), 'app', { containers, replicas: 1 });
  app.synthYaml();
  expect(readings).toBe(2);
});
