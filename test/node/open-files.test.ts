import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { objectsIn, releasedYaml } from '../support/released.js';
import { containerOf, find } from '../support/synth.js';
import { test } from './support/fixtures.js';

/** The container as containerd 2 can start it. Without a command, it runs the image's entry point. */
function under1024Files({ command = ['docker-entrypoint.sh'], ...container }) {
  return { ...container, command: ['prlimit', '--nofile=1024:', ...command] };
}

/** A store's claim, Deployment and Service under that limit. */
function store(objects, name, service, namespace) {
  const parts = [
    find(objects, 'PersistentVolumeClaim', name),
    find(objects, 'Deployment', name),
    find(objects, 'Service', service),
  ];
  const pod = parts[1].spec.template.spec;
  Object.assign(pod, { containers: pod.containers.map(under1024Files), priorityClassName: undefined });
  return parts.map((object) => ({ ...object, metadata: { ...object.metadata, namespace } }));
}

const released = () => objectsIn(releasedYaml('local', '0.2.0'));

test.concurrent('MongoDB and Redis take thousands of connections under 1,024 open files', async ({ site, expect }) => {
  const mongo = async () => {
    const admin = (await site.mongo()).db('admin');
    const { connections, network } = await admin.command({ serverStatus: 1 });
    return { room: connections.current + connections.available, compressors: Object.keys(network.compression ?? {}) };
  };
  await site.install(store(released(), 'db', 'db', site.namespace));
  expect(await mongo()).toEqual({ room: 819, compressors: expect.arrayContaining(['zlib']) });

  const objects = site.synth();
  await site.install([
    ...store(objects, 'db', 'db', site.namespace),
    ...store(objects, 'redis', 'queue', site.namespace),
  ]);
  const { room, compressors } = await mongo();
  expect(room).toBeGreaterThan(3000);
  expect(compressors).toEqual([]);
  expect(Number((await site.redis('config', 'get', 'maxclients')).split('\n')[1])).toBeGreaterThan(3000);
});

/** The log of web's command with `program` in place of the app, which would only cost time. */
async function logOfWeb(site, name, objects, program) {
  const { image, command, env } = containerOf(objects, 'web');
  const limits = env.filter((variable) => variable.name.startsWith('MAX_'));
  const container = under1024Files({ name, image, env: limits, command: [...command.slice(0, -1), ...program] });
  const spec = { restartPolicy: 'Never', containers: [container] };
  await site.apply([{ apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec }]);
  await site.kubectl('wait', `pod/${name}`, '--for=jsonpath={.status.phase}=Succeeded', '--timeout=120s');
  return site.logs(name);
}

const releasedAndPresent = (site, program) =>
  Promise.all([logOfWeb(site, 'released', released(), program), logOfWeb(site, 'present', site.synth(), program)]);

test.concurrent("web's server starts with all the open files that the node allows", async ({ site, expect }) => {
  const logs = await releasedAndPresent(site, ['prlimit', '--nofile', '--noheadings', '--output=SOFT,HARD']);
  const [[before, hard], [now]] = logs.map((log) => /^ *(\d+) +(\d+)$/m.exec(log).slice(1).map(Number));
  expect([before, now]).toEqual([1024, hard]);
  expect(hard).toBeGreaterThan(1024);
});

test.concurrent("web's nginx holds more than 512 requests while the app is busy", async ({ site, expect }) => {
  const script = readFileSync(join(import.meta.dirname, 'support/busy_app.rb'), 'utf8');
  const logs = await releasedAndPresent(site, ['ruby', '-e', script, '700']);
  const [before, now] = logs.map((log) => Number(/^held (\d+)$/m.exec(log)[1]));
  expect(before).toBeGreaterThan(500);
  expect(before).toBeLessThanOrEqual(512);
  expect(now).toBe(700);
});
