import { LONG_AGO } from './cases.js';
import { ago } from './scene.js';

export const FLAG = 'resque:analysis:study:queuing';
const batchRun = (id) => ({ class: 'ResqueJobs::RunAnalysis', args: ['batch_run', id, 'job', {}] });
const payload = batchRun('study');

/** A web-background with one process, whose batch run of another analysis waits for the flag. */
async function background(scene, options) {
  await scene.pod('a', { app: 'web-background', ...options });
  await scene.register('a', { pid: 8, payload: batchRun('next'), since: ago(5) });
}

/** Acts once the first look has counted the datapoints that are yet to be queued. */
function afterFirstLook(scene, act) {
  scene.redis.before = (command) =>
    command === 'GET recovery:lock' && scene.web.requests.some((line) => line.endsWith('jobs=na')) && act();
}

// Each case sets the stage for the flag of the analysis `study`, whose datapoint `it` is yet to be queued.
export const ABANDONED = {
  "its process's container restarted": async (scene) => {
    await background(scene, { state: { running: { startedAt: ago(100) } } });
    await scene.register('a', { payload });
  },
  "its process's pod is gone": async (scene) => {
    await background(scene);
    await scene.register('gone', { payload, heartbeat: LONG_AGO });
  },
  'its job has ended, and its analysis is deleted': async (scene) => {
    await background(scene);
    scene.web.analyses.delete('study');
  },
};

export const HELD = {
  'its process has had no heartbeat for long': async (scene) => {
    await background(scene);
    await scene.register('a', { payload, heartbeat: LONG_AGO });
  },
  'Resque pruned its process': async (scene) => {
    await background(scene);
    await scene.pruned('a', undefined, payload);
  },
  'Redis knows nothing of a running web-background': (scene) => scene.pod('a', { app: 'web-background' }),
  'only the second look finds its process': async (scene) => {
    await background(scene);
    afterFirstLook(scene, () => scene.register('a', { payload }));
  },
  'a process that Redis forgot goes on queuing': async (scene) => {
    await background(scene);
    afterFirstLook(scene, () => scene.datapoint('it', 'queued'));
  },
};
