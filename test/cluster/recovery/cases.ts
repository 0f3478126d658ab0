import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { PASSWORD } from './redis.js';
import { ago, job, LIST, workerId } from './scene.js';

export const LONG_AGO = ago(900);
const killed = (secondsAgo) => ({ terminated: { exitCode: 137, reason: 'OOMKilled', finishedAt: ago(secondsAgo) } });

// Each case sets the stage for the started datapoint `it`.
export const DEAD = {
  'it was submitted by itself, to an analysis that was never started': (scene) =>
    scene.web.analyses.set('study', { run_flag: false, jobs: [] }),
  'it was taken from the queue and never started': (scene) => scene.datapoint('it', 'queued'),
  "it started, though its job's id was never saved": (scene) => scene.datapoint('it', 'started', { job_id: null }),
  'its container restarted, under the same worker id and with a fresh heartbeat': async (scene) => {
    await scene.pod('a', { state: { running: { startedAt: ago(100) } }, lastState: killed(110) });
    await scene.register('a', { datapoint: 'it' });
  },
  'its container is crash-looping': async (scene) => {
    await scene.pod('a', { state: { waiting: { reason: 'CrashLoopBackOff' } }, lastState: killed(20) });
    await scene.register('a', { datapoint: 'it' });
  },
  'only the process of its job was killed, and the worker is idle': async (scene) => {
    await scene.pod('a');
    await scene.register('a');
  },
  'its pod is gone, and the heartbeat has stopped': (scene) =>
    scene.register('a', { datapoint: 'it', heartbeat: ago(200) }),
  'its pod was evicted': async (scene) => {
    await scene.pod('a', { status: { phase: 'Failed' } });
    await scene.register('a', { datapoint: 'it', heartbeat: ago(200) });
  },
  'its pod is gone and pruned, beside pruned workers that live': async (scene) => {
    await scene.pruned('a', 'it');
    await scene.pod('b');
    await scene.pruned('b', 'other');
    scene.datapoint('other');
  },
  'it was pruned after its container restarted': async (scene) => {
    await scene.pod('a', { state: { running: { startedAt: ago(500) } } });
    await scene.register('a', { pid: 8 });
    await scene.pruned('a', 'it');
  },
  'its worker was pruned, and has finished a job since': async (scene) => {
    await scene.pod('a');
    await scene.pruned('a', 'it');
    await scene.redis.send(['INCR', `resque:stat:processed:${workerId('a')}`]);
  },
  'the only worker that Redis does not know started after it': (scene) =>
    scene.pod('a', { state: { running: { startedAt: ago(20) } } }),
  'Redis lost its data, and the only worker that it forgot asks for jobs': async (scene) => {
    await scene.pod('a', { status: { podIP: '127.0.0.2', podIPs: [{ ip: '127.0.0.2' }] } });
    const worker = connect({ host: '127.0.0.1', port: scene.redis.port, localAddress: '127.0.0.2' }).unref();
    const ask = (command) => worker.write(`${command}\r\n`) && once(worker, 'data');
    await ask(`AUTH ${PASSWORD}`);
    scene.redis.before = (command) => command === 'CLIENT LIST' && ask(`LPOP ${LIST}`);
  },
  'a worker that is exiting is silent in one look': async (scene) => {
    await scene.pod('a');
    await scene.register('a');
    betweenLooks(scene, () => scene.redis.send(['SREM', 'resque:workers', workerId('a')]));
  },
};

export const ALIVE = {
  'an external batch run has queued it, with no job': (scene) => scene.datapoint('it', 'queued', { job_id: null }),
  'its worker has it': async (scene) => {
    await scene.pod('a');
    await scene.register('a', { datapoint: 'it' });
  },
  'an outage of Redis ended the heartbeat of its worker': async (scene) => {
    await scene.pod('a');
    await scene.register('a', { datapoint: 'it', heartbeat: LONG_AGO });
  },
  'Resque then pruned its worker': async (scene) => {
    await scene.pod('a');
    await scene.pruned('a', 'it');
  },
  'a pruned worker took it later': async (scene) => {
    await scene.pod('a');
    await scene.pruned('a', 'earlier');
    const claim = JSON.stringify({ run_at: ago(1000), payload: job('it') });
    await scene.redis.send(['SET', `resque:worker:${workerId('a')}`, claim]);
  },
  'its worker is draining, with no heartbeat': async (scene) => {
    await scene.pod('a');
    await scene.api('DELETE', 'pods/a');
    await scene.register('a', { datapoint: 'it', heartbeat: LONG_AGO });
  },
  'its worker belongs to a pool that was removed, and is pruned': async (scene) => {
    await scene.pod('a', { metadata: { labels: { app: 'worker-old' } } });
    await scene.pruned('a', 'it');
  },
  "its pod's sidecar is not ready, and there is no heartbeat": async (scene) => {
    const conditions = [{ type: 'Ready', status: 'False', reason: 'ContainersNotReady', lastTransitionTime: LONG_AGO }];
    await scene.pod('a', { status: { conditions } });
    await scene.register('a', { datapoint: 'it', heartbeat: LONG_AGO });
  },
  "its pod is on the second page of the API server's list": async (scene) => {
    const spec = { containers: [{ name: 'other', image: 'other' }] };
    for (let count = 0; count < 250; count++)
      await scene.api('POST', 'pods', { metadata: { generateName: 'a-' }, spec });
    await scene.pod('z');
    await scene.register('z', { datapoint: 'it', heartbeat: LONG_AGO });
  },
  'its pod was deleted by force, but the heartbeat goes on': (scene) => scene.register('a', { datapoint: 'it' }),
  'it is running again elsewhere, while the dead entry lingers': async (scene) => {
    await scene.register('a', { datapoint: 'it', heartbeat: LONG_AGO });
    await scene.pod('b');
    await scene.register('b', { datapoint: 'it' });
  },
  'the app has put it on the list `requeued`': (scene) =>
    scene.redis.send(['RPUSH', 'resque:queue:requeued', JSON.stringify(job('it'))]),
  'its worker says so only after the first look': async (scene) => {
    await scene.pod('a');
    await scene.register('a');
    betweenLooks(scene, () => scene.register('a', { datapoint: 'it' }));
  },
  'it finishes between the looks': (scene) => betweenLooks(scene, () => scene.datapoint('it', 'completed')),
  'it is deleted between the looks': (scene) => betweenLooks(scene, () => scene.web.datapoints.delete('it')),
  'someone else queues it after the second look': (scene) => {
    scene.web.interfere = (line) => {
      if (line === 'GET /data_points/it.json') scene.datapoint('it', 'queued', { run_queue_time: ago(0) });
    };
  },
};

/** Acts just before the script's second look, which like the first begins by asking for the time. */
function betweenLooks(scene, act) {
  scene.redis.before = (command) =>
    command === 'TIME' && scene.redis.commands.filter((earlier) => earlier === 'TIME').length === 2 && act();
}

export const answering = (start, answer) => (scene) => {
  scene.web.interfere = (line, response) => line.startsWith(start) && answer(response);
};
export const FAULTS = {
  'web is away': [answering('', (response) => response.destroy()), 'web did not answer'],
  'web cuts its list short': [
    answering('GET /data_points/status', (response) => response.end('{"data_points":[{"_id":"it"}')),
    'something other than JSON',
  ],
  'web cannot say whether the analysis was stopped': [
    answering('GET /analyses', (response) => response.writeHead(503).end()),
    'with 503',
  ],
  'web cannot store the count of reruns': [answering('PUT', (response) => response.writeHead(500).end()), 'with 500'],
  'the API server refuses': [(scene) => writeFileSync(join(scene.folder, 'token'), 'expired'), 'with 401'],
  'Redis has another password': [() => ({ REDIS_PASSWORD: 'wrong' }), 'Redis refused: WRONGPASS'],
  'Redis drops the connection half way': [
    (scene) => {
      scene.redis.before = (command, client) => command.startsWith('SCAN') && client.destroy();
    },
    'Redis did not answer',
  ],
  'Redis loses its data during the run': [
    (scene) => betweenLooks(scene, () => scene.redis.send(['FLUSHALL'])),
    'lost its lock',
  ],
};
