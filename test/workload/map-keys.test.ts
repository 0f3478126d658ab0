import { ApiObject, App, Chart, JsonPatch, Testing } from 'cdk8s';
import { describe, expect, test } from 'vitest';
import { AutoscaledDeployment, OpenStudioServer } from '../../src/index.js';
import { toYaml } from '../../src/manifests/write.js';
import { objectsIn } from '../support/render.js';
import { container, containers, find, podOf } from '../support/synth.js';

const deployment = (props) => (chart) =>
  new AutoscaledDeployment(chart, 'app', { name: 'app', containers, replicas: 1, ...props });
const server = (props) => (chart) => new OpenStudioServer(chart, 'server', { provider: 'aws', ...props });
const scaledOn = (metadata) => ({ minReplicas: 1, maxReplicas: 2, keda: { triggers: [{ type: 'cron', metadata }] } });

// How to build with a map, and where it comes out.
const MAPS = {
  labels: [(labels) => deployment({ labels }), (all) => find(all, 'Deployment').metadata.labels],
  annotations: [(annotations) => deployment({ annotations }), (all) => find(all, 'Deployment').metadata.annotations],
  selector: [(selector) => deployment({ selector }), (all) => find(all, 'Deployment').spec.selector.matchLabels],
  env: [
    (env) => deployment({ containers: [{ ...container, env }] }),
    (all) => Object.fromEntries(podOf(all).containers[0].env.map(({ name, value }) => [name, value])),
  ],
  'trigger metadata': [
    (metadata) => deployment({ replicas: undefined, autoscaling: scaledOn(metadata) }),
    (all) => find(all, 'ScaledObject').spec.triggers[0].metadata,
  ],
  nodeSelector: [(nodeSelector) => server({ worker: { nodeSelector } }), (all) => podOf(all, 'worker').nodeSelector],
  parameters: [
    (parameters) => server({ storageClass: { parameters } }),
    (all) => find(all, 'StorageClass', 'ssd').parameters,
  ],
};

describe.each(Object.entries(MAPS))('in %s', (_, [build, read]) => {
  test("the keys of JavaScript's own objects are ordinary keys, through either writer", () => {
    const keys = ['constructor', 'toString', 'valueOf', 'hasOwnProperty', 'toJSON', 'prototype', 'resolve', 'value'];
    const map = Object.fromEntries(keys.map((key) => [key, `of-${key}`]));
    const app = new App();
    const chart = new Chart(app, 'chart');
    build(map)(chart);
    for (const yaml of [app.synthYaml(), toYaml(chart.toJson())]) {
      expect(Object.entries(read(objectsIn(yaml)))).toEqual(expect.arrayContaining(Object.entries(map)));
    }
  });

  test('__proto__ is refused, not dropped', () => {
    expect(() => build(JSON.parse('{"a": "b", "__proto__": "c"}'))(Testing.chart())).toThrow("the key '__proto__'");
  });
});

test('a patch reaches the key constructor', () => {
  const chart = Testing.chart();
  const app = deployment({ nodeSelector: { constructor: 'a' } })(chart);
  ApiObject.of(app).addJsonPatch(JsonPatch.replace('/spec/template/spec/nodeSelector/constructor', 'b'));
  expect(Object.entries(podOf(Testing.synth(chart)).nodeSelector)).toEqual([['constructor', 'b']]);
});
