import { expect, test } from 'vitest';
import { restartsOf } from '../../src/cluster/restarts/restarts.js';
import { synthesize } from '../../src/openstudio/synthesize.js';
import { deployment, object } from '../support/objects.js';
import { surveyOf } from './survey.js';

const QUEUES = { web: 'analysis_wrappers', background: 'background,analyses', solver: 'requeued,simulations' };
const HOUR = 3600;
const SURGE = { type: 'RollingUpdate', rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };

/** `hours` is the grace period of a pod with a stop hook. */
function part(name, { hours, image = 'app:1', ...spec } = {}) {
  const env = [{ name: 'QUEUES', value: QUEUES[name] }];
  const lifecycle = hours && { preStop: { exec: { command: ['drain'] } } };
  const pod = { terminationGracePeriodSeconds: hours && hours * HOUR };
  return deployment({ name, replicas: 1, strategy: SURGE, pod, container: { image, env, lifecycle }, ...spec });
}

function harms(name, live, next) {
  const others = name === 'web' ? [] : [part('web')];
  const service = object('v1', 'Service', 'db', { spec: { selector: { app: 'mongo' } } });
  const manifests = [part(name, { image: 'app:2', hours: 200, ...next }), service];
  return restartsOf(surveyOf({ manifests, live: [part(name, live), ...others] })).map(({ cost }) => cost?.isHarmful);
}

test.each([
  ['solver', {}, {}, true],
  ['solver', { hours: 1 / 60 }, {}, true],
  ['solver', { hours: 4.1 }, { hours: 0 }, false],
  ['solver', { hours: 1 / 60, replicas: 9 }, { hours: 1 / 60, image: 'app:1', replicas: 3 }, true],
  ['web', {}, {}, true],
  ['web', { hours: 8 }, {}, false],
  ['web', { hours: 8 }, { strategy: { type: 'Recreate' } }, true],
  ['web', { hours: 8 }, { strategy: { rollingUpdate: { maxUnavailable: 1 } } }, true],
  ['web', { hours: 8 }, { strategy: { rollingUpdate: { maxUnavailable: '25%' } } }, false],
  ['web', { hours: 8 }, { replicas: 0 }, true],
  ['background', {}, {}, true],
  ['background', { hours: 4.1 }, {}, true],
  ['background', { hours: 168 }, { strategy: { type: 'Recreate' } }, false],
  ['rserve', {}, {}, true],
  ['rserve', { hours: 168 }, {}, false],
  ['redis', {}, {}, true],
  ['mongo', {}, {}, true],
  ['nfs-server-provisioner', {}, {}, true],
  ['jump-pod', {}, {}, undefined],
])('%s, live as %j and applied as %j, harms a study: %s', (name, live, next, isHarmful) => {
  expect(harms(name, live, next)).toEqual([isHarmful]);
});

test('nothing restarts where no pod runs, or where the count only grows', () => {
  expect(harms('solver', { replicas: 0 }, {})).toEqual([]);
  expect(harms('solver', { hours: 200 }, { image: 'app:1', replicas: 5 })).toEqual([]);
});

test('on our defaults a new version harms no study, and a new ceiling restarts nothing', () => {
  const manifests = (props) => synthesize({ provider: 'aws', namespace: 'site', ...props });
  const costs = (props) =>
    restartsOf(surveyOf({ manifests: manifests(props), live: manifests() })).map(({ role, cost }) => [
      role,
      cost.isHarmful,
    ]);
  expect(Object.fromEntries(costs({ version: 'next' }))).toEqual({
    web: false,
    webBackground: false,
    rserve: false,
    worker: false,
  });
  expect(costs({ worker: { autoscaling: { minReplicas: 2, maxReplicas: 25 } } })).toEqual([]);
});
