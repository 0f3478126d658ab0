import { test as base, beforeAll, describe } from 'vitest';
import { eventually, useControlPlane } from '../support/control-plane.js';
import { ALIVE, answering, DEAD, FAULTS, LONG_AGO } from './cases.js';
import { ABANDONED, FLAG, HELD } from './flag-cases.js';
import { PASSWORD } from './redis.js';
import { ago, COST, LIST, newScene, workerId } from './scene.js';

const cluster = useControlPlane();
const test = base.extend({ scene: async ({ onTestFinished }, use) => use(await newScene(cluster, onTestFinished)) });

// Pods of a node that does not exist would be collected.
beforeAll(async () => {
  await cluster.api('POST', '/api/v1/nodes', { metadata: { name: 'node' } });
});

const writesOf = ({ web }) => web.requests.filter((line) => line.startsWith('PUT'));

describe.concurrent('recovery', () => {
  test("a lost node's pod stays Running, and its datapoint runs again once the heartbeat stops too", async ({
    scene,
    expect,
  }) => {
    const conditions = [{ type: 'Ready', status: 'True', lastHeartbeatTime: ago(0) }];
    await cluster.api('POST', '/api/v1/nodes', { metadata: { name: 'lost' }, status: { conditions } });
    scene.datapoint('it');
    await scene.pod('a', { node: 'lost' });
    await scene.register('a', { datapoint: 'it', heartbeat: LONG_AGO });
    const status = async () => (await scene.api('GET', 'pods/a')).status;
    await expect
      .poll(async () => (await status()).conditions.find(({ type }) => type === 'Ready').status, { timeout: 200_000 })
      .toBe('False');
    expect(await status()).toMatchObject({ phase: 'Running', containerStatuses: [{ state: { running: {} } }] });

    expect((await scene.recover()).rerun.count, 'the node may yet come back').toBe(0);
    await scene.register('a', { datapoint: 'it', heartbeat: ago(-600) });
    expect((await scene.recover({ SILENCE_SECONDS: '0' })).rerun.count, 'only the kubelet is down').toBe(0);
    await scene.register('a', { datapoint: 'it', heartbeat: LONG_AGO });
    await eventually(async () => expect((await scene.recover({ SILENCE_SECONDS: '0' })).rerun.count).toBe(1));
    expect(await scene.waiting()).toEqual(['it']);
  });

  test.for(Object.keys(DEAD))('runs a datapoint again when %s', async (name, { scene, expect }) => {
    scene.datapoint('it');
    await DEAD[name](scene);
    expect(await scene.recover()).toMatchObject({ exitCode: 0, rerun: { count: 1 }, unsure: { count: 0 } });
    expect(await scene.waiting()).toEqual(['it']);
    expect(scene.web.datapoints.get('it')).toMatchObject({ status: 'queued', job_id: 'it' });
  });

  test.for(Object.keys(ALIVE))('leaves a datapoint alone when %s', async (name, { scene, expect }) => {
    scene.datapoint('it');
    await ALIVE[name](scene);
    expect(await scene.recover()).toMatchObject({ exitCode: 0, rerun: { count: 0 }, unsure: { count: 0 } });
    expect([await scene.waiting(), writesOf(scene)]).toEqual([[], []]);
  });

  test.for([
    ...Object.keys(ABANDONED).map((name) => ['removes', name]),
    ...Object.keys(HELD).map((name) => ['leaves', name]),
  ])('%s a queuing flag when %s', async ([action, name], { scene, expect }) => {
    scene.datapoint('it', 'na');
    await scene.redis.send(['SET', FLAG, 'true']);
    await { ...ABANDONED, ...HELD }[name](scene);
    const { problems, log } = await scene.recover();
    expect([problems, log.includes('removed its queuing flag')]).toEqual([[], action === 'removes']);
    expect(await scene.redis.send(['EXISTS', FLAG])).toContain(action === 'removes' ? ':0' : ':1');
  });

  test('a pod that stays Terminating past its grace period counts as dead', async ({ scene, expect }) => {
    scene.datapoint('it');
    await scene.pod('a');
    await scene.register('a', { datapoint: 'it', heartbeat: LONG_AGO });
    await scene.api('DELETE', 'pods/a?gracePeriodSeconds=1');
    await eventually(async () => expect((await scene.recover({ SILENCE_SECONDS: '0' })).rerun.count).toBe(1));
    expect((await scene.api('GET', 'pods/a')).status.phase).toBe('Running');
  });

  test('a lost job goes ahead of the backlog, once, in the bytes that the app looks for', async ({ scene, expect }) => {
    for (const id of ['first', 'second', 'lost']) scene.datapoint(id, 'queued');
    await scene.enqueue('first', 'second');
    await scene.recover();
    await scene.recover();
    expect(await scene.waiting()).toEqual(['lost', 'first', 'second']);
    const asTheAppWrites = '{"class":"ResqueJobs::RunSimulateDataPoint","args":["lost"]}';
    expect(await scene.redis.send(['LREM', LIST, '0', asTheAppWrites])).toContain(':1');
  });

  test('a job that a worker takes between any two reads is never missed', async ({ scene, expect }) => {
    const ids = Array.from({ length: 40 }, (_, index) => `job-${index}`);
    for (const id of ids) scene.datapoint(id, 'queued');
    await scene.enqueue(...ids);
    scene.redis.before = async () => {
      const id = ids.shift();
      await scene.redis.send(['LPOP', LIST]);
      await scene.register(`pod-${id}`, { datapoint: id });
    };
    expect((await scene.recover()).log).toContain('40 datapoints queued or started, 0 in no queue');
  });

  test('after Redis loses its data, a started datapoint waits for the worker that may have it', async ({
    scene,
    expect,
  }) => {
    scene.datapoint('started');
    scene.datapoint('queued', 'queued');
    await scene.pod('a');
    const { unsure, log } = await scene.recover();
    expect(unsure.datapoints).toEqual([{ id: 'started', analysis: 'study', reason: 'the pod a may be running it' }]);
    expect(log).toContain('datapoint started of analysis study: left, as the pod a may be running it');
    expect(await scene.waiting()).toEqual(['queued']);

    await scene.redis.send(['INCR', `resque:stat:processed:${workerId('a')}`]);
    await scene.recover();
    expect(await scene.waiting()).toEqual(['started', 'queued']);
  });

  test('a worker that never comes up holds nothing back', async ({ scene, expect }) => {
    const note = (pods) => ['SET', 'recovery:silent', JSON.stringify({ time: Date.now() / 1000 - 120, pods })];
    await scene.pod('new', { state: { running: { startedAt: ago(100) } } });
    await scene.pod('old');
    await scene.redis.send(note({ old: Date.now() / 1000 - 3000 }));
    scene.datapoint('it', 'started', { run_start_time: ago(50) });
    await scene.recover();
    scene.datapoint('next', 'started', { run_start_time: ago(50) });
    await scene.recover();
    expect(await scene.waiting()).toEqual(['next', 'it']);
  });

  test('after three reruns it gives up, though Redis loses its data each time', async ({ scene, expect }) => {
    scene.datapoint('it', 'started', { worker_logs: { initialize: ['kept'] } });
    const datapoint = scene.web.datapoints.get('it');
    for (const rerun of [1, 2, 3]) {
      expect((await scene.recover()).rerun.datapoints[0].reason).toBe(`rerun ${rerun} of 3`);
      await scene.redis.send(['FLUSHALL']);
      Object.assign(datapoint, { status: 'started', run_queue_time: ago(100) });
    }
    expect((await scene.recover()).log).toContain('datapoint it of analysis study: given up after 3 reruns');
    expect(datapoint).toMatchObject({ status: 'completed', status_message: 'datapoint failure' });
    expect(datapoint.worker_logs).toEqual({ initialize: ['kept'], recovery: datapoint.sdp_log_file });
    expect(datapoint.sdp_log_file).toHaveLength(4);
    expect(await scene.waiting()).toEqual([]);
    expect((await scene.recover()).givenUp).toMatchObject({ count: 1, datapoints: [{ id: 'it' }] });
  });

  test('a dead datapoint of a stopped analysis is closed, and one of an unknown analysis is left', async ({
    scene,
    expect,
  }) => {
    scene.web.analyses.set('stopped', { run_flag: false, jobs: [{ status: 'completed' }] });
    scene.web.analyses.set('starting', { run_flag: false, jobs: [{ status: 'queued' }] });
    const canceled = { status: 'completed', status_message: 'datapoint canceled' };
    scene.web.analyses.set('stopping', { run_flag: true, jobs: [canceled] });
    for (const id of ['stopped', 'starting', 'stopping', 'deleted'])
      scene.datapoint(id, 'started', { analysis_id: id });
    expect(await scene.recover()).toMatchObject({ canceled: { count: 1 }, unsure: { count: 3 } });
    expect([await scene.waiting(), writesOf(scene)]).toEqual([[], ['PUT /data_points/stopped.json']]);
    expect(scene.web.datapoints.get('stopped')).toMatchObject({
      status: 'completed',
      status_message: 'datapoint canceled',
    });
  });

  test.for(Object.keys(FAULTS))('queues nothing, and says why, when %s', async (name, { scene, expect }) => {
    const [cause, message] = FAULTS[name];
    scene.datapoint('it');
    const { exitCode, problems, log } = await scene.recover(await cause(scene));
    expect([exitCode, problems[0], log]).toEqual([
      1,
      expect.stringContaining(message),
      expect.stringContaining(message),
    ]);
    expect(log).not.toContain(PASSWORD);
    expect(await scene.waiting()).toEqual([]);
    expect(scene.web.datapoints.get('it').status).toBe('started');
  });

  test('a datapoint that web cannot show does not hold up the others', async ({ scene, expect }) => {
    for (const id of ['broken', 'a', 'b']) scene.datapoint(id);
    answering('GET /data_points/broken', (response) => response.writeHead(500).end())(scene);
    expect(await scene.recover()).toMatchObject({ exitCode: 1, rerun: { count: 2 } });
  });

  test('a run steps aside while another is at work', async ({ scene, expect }) => {
    scene.datapoint('it');
    let second;
    scene.web.interfere = async () => {
      scene.web.interfere = () => false;
      second = await scene.recover();
    };
    await scene.recover();
    expect(second).toMatchObject({ exitCode: 0, skipped: true });
    expect(await scene.waiting()).toEqual(['it']);
  });

  test('100,000 queued datapoints take no more requests than one', async ({ scene, expect }) => {
    const requestsWith = async (ids) => {
      for (const id of ids) scene.datapoint(id, 'queued');
      for (let from = 0; from < ids.length; from += 10_000) await scene.enqueue(...ids.slice(from, from + 10_000));
      scene.datapoint(`dead-${ids.length}`);
      const before = scene.web.requests.length + scene.redis.commands.length;
      expect((await scene.recover()).rerun.count).toBe(1);
      return scene.web.requests.length + scene.redis.commands.length - before;
    };
    const few = await requestsWith(['one']);
    expect(await requestsWith(Array.from({ length: 100_000 }, (_, index) => `queued-${index}`))).toBe(few);
  });

  test('a long backlog that the facts show whole is listed only now and then', async ({ scene, expect }) => {
    const whole = { time: ago(0), datapoints: { waiting: 5000 }, queue: { jobs: 4990 } };
    const listsWith = async (facts) => {
      Object.assign(scene.web, { facts, requests: [] });
      expect((await scene.recover()).problems).toEqual([]);
      return scene.web.requests.some((line) => line.includes('jobs=queued'));
    };
    expect([await listsWith(whole), await listsWith(whole)]).toEqual([true, false]);

    const doubts = {
      'jobs are lost': { queue: { jobs: 4000 } },
      'the list is short': { datapoints: { waiting: 10 } },
      'the facts are old': { time: ago(3600) },
      'MongoDB was not read': { datapoints: null },
      'Redis was not read': { queue: null },
    };
    for (const [doubt, change] of Object.entries(doubts)) {
      expect(await listsWith({ ...whole, time: ago(0), ...change }), doubt).toBe(true);
    }

    scene.datapoint('dead');
    expect([await listsWith({ ...whole, time: ago(0) }), await scene.waiting()]).toEqual([false, ['dead']]);
    await scene.redis.send(['DEL', 'recovery:listed']);
    expect(await listsWith({ ...whole, time: ago(0) }), 'half an hour later').toBe(true);
  });

  test('the summary stays whole JSON within the 4,096 bytes that a kubelet keeps', async ({ scene, expect }) => {
    for (const letter of 'abcdef') scene.datapoint(letter.repeat(1000));
    const { exitCode: _, log: __, ...summary } = await scene.recover();
    expect(summary.rerun.count).toBe(6);
    expect(JSON.stringify(summary).length).toBeLessThanOrEqual(4096);
  });

  test('its account can neither read a Secret nor delete or enter a pod', async ({ scene, expect }) => {
    await scene.pod('a');
    for (const [method, path] of [
      ['GET', 'secrets'],
      ['DELETE', 'pods/a'],
      ['POST', 'pods/a/exec'],
    ]) {
      await expect(scene.api(method, path, undefined, scene.token)).rejects.toThrow('forbidden');
    }
  });

  test('deletion costs are written only when they change, and decide something', async ({ scene, expect }) => {
    const changes = async () => Number(/deletion cost of (\d+)/.exec((await scene.recover()).log)?.[1] ?? 0);
    for (const name of ['a', 'b']) await scene.pod(name);
    await scene.pod('c', { metadata: { annotations: { [COST]: '50' } } });
    await scene.pod('d', { metadata: { labels: { app: 'not-ours' } } });
    for (const name of ['a', 'b', 'c', 'd']) await scene.register(name);
    expect(await changes(), 'all are idle').toBe(0);

    await scene.register('a', { datapoint: 'one' });
    await scene.enqueue('two');
    expect(await changes(), 'a job waits').toBe(0);

    await scene.redis.send(['DEL', LIST]);
    expect([await changes(), await changes()]).toEqual([1, 0]);
    expect(await scene.costs()).toEqual({ a: undefined, b: '-1', c: '50', d: undefined });

    await scene.register('a');
    await scene.register('b', { datapoint: 'two' });
    answering('', (response) => response.destroy())(scene);
    await scene.recover();
    expect(await scene.costs(), 'web is not needed').toEqual({ a: '-1', b: undefined, c: '50', d: undefined });
  });
});
