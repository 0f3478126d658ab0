import { beforeAll, expect, test } from 'vitest';
import { compileErrors } from '../support/compile.js';

const PRELUDE = `
import { Testing } from 'cdk8s';
import { AutoscaledDeployment, OpenStudioServer } from 'cdk8s-openstudio-server';
const chart = Testing.chart();
const containers = [{ name: 'app', image: 'example/app:1', resources: { requests: { cpu: '500m' } } }];
const autoscaling = { minReplicas: 2, maxReplicas: 20 };
const keda = { triggers: [{ type: 'cron', metadata: {} }] };
const cpu = { averageUtilization: 50 };
`;

const deployment = (props) => `new AutoscaledDeployment(chart, 'a', { containers, ${props} });`;
const server = (props) => `new OpenStudioServer(chart, 'a', { provider: 'aws', ${props} });`;
const ONE_OWNER = 'a replica count has exactly one owner';

const ACCEPTED = {
  'a fixed count': deployment('replicas: 3'),
  'an autoscaler': deployment('autoscaling'),
  KEDA: deployment('autoscaling: { ...autoscaling, keda }'),
  'Replace=true on a fixed count': deployment('replicas: 1, argoReplace: true'),
  'a surge on a rolling update': deployment("replicas: 1, strategy: { type: 'RollingUpdate', maxSurge: 1 }"),
  'read-only props': `const props = { containers: [{ name: 'a', image: 'b' }], replicas: 1 } as const;
    new AutoscaledDeployment(chart, 'a', props);`,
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
  'both owners of the workers': [server('worker: { replicas: 3, autoscaling }'), ONE_OWNER],
  'both owners of web': [`const web = { replicas: 1, autoscaling }; ${server('web')}`, ONE_OWNER],
  'CPU beside scaling on work': [
    server('worker: { autoscaling: { ...autoscaling, cpu, outstandingWork: true } }'),
    'NotAllowed',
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
