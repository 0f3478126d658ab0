import { beforeAll, expect, test } from 'vitest';
import { compileErrors } from '../support/compile.js';

const PRELUDE = `
import { Testing } from 'cdk8s';
import { AutoscaledDeployment, OpenStudioServer } from 'cdk8s-openstudio-server';
import * as kplus from 'cdk8s-plus-28';
const chart = Testing.chart();
const containers = [{ name: 'app', image: 'example/app:1', resources: { requests: { cpu: '500m' } } }];
const autoscaling = { minReplicas: 2, maxReplicas: 20 };
const keda = { triggers: [{ type: 'cron', metadata: {} }] };
const configMap = new kplus.ConfigMap(chart, 'map');
const cpu = { averageUtilization: 50 };
`;

const deployment = (props) => `new AutoscaledDeployment(chart, 'a', { containers, ${props} });`;
const server = (props) => `new OpenStudioServer(chart, 'a', { provider: 'aws', ${props} });`;
const running = (fields) =>
  `new AutoscaledDeployment(chart, 'a', { replicas: 1, containers: [{ name: 'a', image: 'b', ${fields} }] });`;
const NO_CONSTRUCT = 'a construct does not go here';
const ONE_OWNER = 'a replica count has exactly one owner';

const ACCEPTED = {
  'a fixed count': deployment('replicas: 3'),
  'an autoscaler': deployment('autoscaling'),
  KEDA: deployment('autoscaling: { ...autoscaling, keda }'),
  'Replace=true on a fixed count': deployment('replicas: 1, argoReplace: true'),
  'a surge on a rolling update': deployment("replicas: 1, strategy: { type: 'RollingUpdate', maxSurge: 1 }"),
  'read-only props': `const props = { containers: [{ name: 'a', image: 'b' }], replicas: 1 } as const;
    new AutoscaledDeployment(chart, 'a', props);`,
  'a sidecar, and a pause before stopping': deployment(`replicas: 1, initContainers: [
    { name: 'a', image: 'b', restartPolicy: 'Always', lifecycle: { preStop: { sleep: { seconds: 1 } } } }]`),
  "a construct's name": deployment("replicas: 1, volumes: [{ name: 'a', configMap: { name: configMap.name } }]"),
  'a worker and web with no owner given': server('worker: {}, web: {}'),
  'scaling on work': server('worker: { autoscaling: { ...autoscaling, outstandingWork: true } }'),
};

const REFUSED = {
  'both owners': [deployment('replicas: 3, autoscaling'), ONE_OWNER],
  'both through a variable': [
    "const props = { containers, replicas: 3, autoscaling }; new AutoscaledDeployment(chart, 'a', props);",
    ONE_OWNER,
  ],
  'both through spreads': [deployment('...{ replicas: 3 }, ...{ autoscaling }'), ONE_OWNER],
  'a count that may be there': [
    `declare const more: { replicas?: number }; ${deployment('autoscaling, ...more')}`,
    ONE_OWNER,
  ],
  'a null count beside an autoscaler': [deployment('replicas: null, autoscaling'), 'null'],
  'neither owner': [deployment(''), /Property '(autoscaling|replicas)' is missing/],
  'neither through a variable': [
    "const props = { containers }; new AutoscaledDeployment(chart, 'a', props);",
    'is missing',
  ],
  'HPA metrics beside KEDA': [deployment('autoscaling: { ...autoscaling, cpu, keda }'), 'would both own the count'],
  'Replace=true on an autoscaled count': [deployment('autoscaling, argoReplace: true'), 'resets an autoscaled count'],
  'a surge on Recreate': [
    `const strategy = { type: 'Recreate', maxSurge: 1 } as const; ${deployment('replicas: 1, strategy')}`,
    'takes no rolling update settings',
  ],
  'a misspelt prop beside a count': [
    deployment("replicas: 3, nam: 'a'"),
    /^Object literal .* Did you mean to write 'name'/,
  ],
  "a misspelt prop beside the workers' count": [
    server("worker: { replicas: 3, nam: 'a' }"),
    /^Object literal .* 'nam'/,
  ],
  'an autoscaler without a ceiling': [deployment('autoscaling: { minReplicas: 1 }'), /missing .*maxReplicas/],
  'a cdk8s-plus Volume': [
    deployment("replicas: 1, volumes: [kplus.Volume.fromEmptyDir(chart, 'v', 'v')]"),
    NO_CONSTRUCT,
  ],
  'a cdk8s-plus ConfigMap': [deployment("replicas: 1, volumes: [{ name: 'a', configMap }]"), NO_CONSTRUCT],
  'a cdk8s-plus Secret': [
    running("envFrom: [{ secretRef: kplus.Secret.fromSecretName(chart, 's', 's') }]"),
    NO_CONSTRUCT,
  ],
  'a cdk8s-plus EnvValue': [running("env: { A: kplus.EnvValue.fromValue('a') }"), "'EnvValue' is not assignable"],
  'both owners of the workers': [server('worker: { replicas: 3, autoscaling }'), ONE_OWNER],
  'both owners of web': [`const web = { replicas: 1, autoscaling }; ${server('web')}`, ONE_OWNER],
  'CPU beside scaling on work': [
    server('worker: { autoscaling: { ...autoscaling, cpu, outstandingWork: true } }'),
    'not allowed',
  ],
  'a public load balancer open to all': [server("exposure: { type: 'publicLoadBalancer' }"), 'sourceRanges'],
};

let errors;
beforeAll(() => {
  const sources = Object.entries({ ...ACCEPTED, ...REFUSED }).map(([name, code]) => [name, PRELUDE + [code].flat()[0]]);
  errors = compileErrors(Object.fromEntries(sources));
});

test.each(Object.keys(ACCEPTED))('the compiler accepts %s', (name) => {
  expect(errors[name]).toBe('');
});

test.each(Object.keys(REFUSED))('the compiler refuses %s, and says why', (name) => {
  expect(errors[name]).toMatch(REFUSED[name][1]);
});
