import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { synthesize } from '../../src/openstudio/synthesize.js';
import { scratchFolder } from '../support/scratch.js';
import { containerOf } from '../support/synth.js';
import { startContainer } from './support/container.js';

const objects = synthesize({ provider: 'aws', webBackground: { processes: 3 } });
const SEVERAL_ROUNDS_OF_THE_HOOK_MS = 3500;

function startPod(name, files) {
  const state = scratchFolder({
    events: '',
    'queued/.keep': '',
    ...Object.fromEntries(files.map((file) => [file, ''])),
  });
  const container = containerOf(objects, name);
  const { stop, ended } = startContainer(container, state);
  const count = (event) =>
    readFileSync(join(state, 'events'), 'utf8')
      .split('\n')
      .filter((line) => line === event).length;
  return {
    stop,
    ended,
    count,
    drain: () => stop(container.lifecycle.preStop.exec.command),
    until: (event, times = 1) => expect.poll(() => count(event)).toBe(times),
    add: (file) => writeFileSync(join(state, file), ''),
    remove: (file) => rmSync(join(state, file)),
    queued: () => readdirSync(join(state, 'queued')).filter((file) => file !== '.keep'),
  };
}

test('a busy worker finishes its job, takes no other, and is signalled once', async () => {
  const pod = startPod('worker', ['queued/1', 'queued/2']);
  await pod.until('job-started');
  const drained = pod.drain();
  await pod.until('parent-QUIT');
  expect(await Promise.race([drained, pod.ended, sleep(SEVERAL_ROUNDS_OF_THE_HOOK_MS, 'running')])).toBe('running');

  pod.add('finish');
  expect(await pod.ended).toEqual([0, null]);
  await drained;
  expect(['job-finished', 'job-killed', 'parent-QUIT', 'parent-TERM'].map(pod.count)).toEqual([1, 0, 1, 0]);
  expect(pod.queued()).toEqual(['2']);
});

test('control: without the hook a worker goes on taking jobs', async () => {
  const pod = startPod('worker', ['queued/1', 'queued/2']);
  await pod.until('job-started');
  await pod.stop();
  pod.add('finish');
  await pod.until('job-started', 2);
});

test("control: the Helm chart's way, QUIT to whatever mentions Resque, reaches the job", async () => {
  const pod = startPod('worker', ['queued/1']);
  await pod.until('job-started');
  await pod.stop(['pkill', '-QUIT', '-f', '^resque']);
  await pod.until('job-killed');
});

test('an idle worker leaves', async () => {
  const pod = startPod('worker', []);
  await pod.until('ready');
  await pod.drain();
  expect(await pod.ended).toEqual([0, null]);
  expect(pod.count('parent-QUIT')).toBe(1);
});

test.each([
  ['still loading', ['loading'], 'loading'],
  ['waiting for a database that is gone', ['database-down', 'loading'], 'waiting-for-database'],
])('a worker %s leaves without taking a job', async (_phase, files, event) => {
  const pod = startPod('worker', [...files, 'queued/1']);
  await pod.until(event);
  await pod.drain();
  await pod.ended;
  expect(pod.queued()).toEqual(['1']);
});

test('web-background lets its idle processes go, and waits for the busy ones', async () => {
  const pod = startPod('web-background', ['queued/1', 'queued/2']);
  await pod.until('ready', 3);
  await pod.until('job-started', 2);
  const drained = pod.drain();
  await pod.until('parent-QUIT', 3);
  pod.add('queued/3');
  expect(await Promise.race([drained, pod.ended, sleep(SEVERAL_ROUNDS_OF_THE_HOOK_MS, 'running')])).toBe('running');

  pod.add('finish');
  expect(await pod.ended).toEqual([0, null]);
  await drained;
  expect(['job-finished', 'job-killed', 'parent-QUIT', 'parent-TERM'].map(pod.count)).toEqual([2, 0, 3, 0]);
  expect(pod.queued()).toEqual(['3']);
});

test('web-background stopped while loading starts no lasting process', async () => {
  const pod = startPod('web-background', ['loading']);
  await pod.until('loading');
  const drained = pod.drain();
  await sleep(SEVERAL_ROUNDS_OF_THE_HOOK_MS);
  pod.remove('loading');
  await drained;
  expect(await pod.ended).toEqual([0, null]);
});
