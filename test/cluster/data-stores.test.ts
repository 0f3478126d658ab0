import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { synthesize } from '../../src/openstudio/synthesize.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { containerOf, envOf, find } from '../support/synth.js';
import { freePorts, startDaemon } from './support/daemon.js';

const worker = { autoscaling: { minReplicas: 0, maxReplicas: 100, outstandingWork: true } };
const objects = synthesize({ provider: 'aws', worker });
const newSecret = async () => parse((await runCli(['credentials'])).stdout).stringData;

async function startServer(program, argsFor) {
  const [port] = await freePorts(1);
  const daemon = startDaemon(program, argsFor(String(port)), scratchFolder());
  onTestFinished(() => daemon.stop());
  await daemon.until(() =>
    text(connect(port, '127.0.0.1').end()).then(
      () => true,
      () => false,
    ),
  );
  return port;
}

async function withClient(url, use) {
  const client = await MongoClient.connect(url);
  return use(client).finally(() => client.close());
}

test("the trigger's query counts the datapoints that need a worker in a real MongoDB, by an index", async () => {
  const secret = await newSecret();
  const port = await startServer('mongod', (port) => [
    '--auth',
    '--dbpath=.',
    '--bind_ip=127.0.0.1',
    '--nounixsocket',
    '--port',
    port,
  ]);
  // What the MongoDB image does with its two root variables.
  const rootUser = { createUser: secret['mongo-username'], pwd: secret['mongo-password'], roles: ['root'] };
  await withClient(`mongodb://127.0.0.1:${port}`, (client) => client.db('admin').command(rootUser));

  const [{ parameter, key }] = find(objects, 'TriggerAuthentication').spec.secretTargetRef;
  const url = new URL(secret[key]);
  expect([parameter, url.host]).toEqual(['connectionString', 'db.openstudio-server.svc:27017']);
  url.host = `127.0.0.1:${port}`;

  const datapoints = Object.entries({ na: 1, queued: 2, started: 4, completed: 8 }).flatMap(([status, count]) =>
    Array.from({ length: count }, () => ({ status, job_id: 'a job' })),
  );
  const ofExternalBatch = [{ status: 'queued' }, { status: 'queued', job_id: null }];
  datapoints.push(...ofExternalBatch);
  await withClient(url.href, (client) => client.db('os_docker').collection('data_points').insertMany(datapoints));
  const { dbName, collection, query, queryValue } = find(objects, 'ScaledObject').spec.triggers[0].metadata;
  const count = (client) => client.db(dbName).collection(collection).countDocuments(JSON.parse(query));
  expect((await withClient(url.href, count)) / Number(queryValue)).toBe(6);
  const { executionStats } = await withClient(url.href, async (client) => {
    const data_points = client.db(dbName).collection(collection);
    await data_points.createIndex({ status: 1 });
    return data_points.find(JSON.parse(query)).explain('executionStats');
  });
  expect(JSON.stringify(executionStats)).not.toContain('COLLSCAN');
  expect(executionStats.totalKeysExamined).toBeLessThan(datapoints.length);

  url.search = '';
  await expect(withClient(url.href, count)).rejects.toThrow('Authentication failed');
});

test("a real Redis takes the synthesized arguments, and the password in the app's URL", async () => {
  const password = (await newSecret())['redis-password'];
  const expanded = (value) => value.replace('$(REDIS_PASSWORD)', password);
  const [program, ...args] = containerOf(objects, 'redis').args.map(expanded);
  const port = await startServer(program, (port) => [...args, '--bind', '127.0.0.1', '--port', port]);
  const ask = (...commands) => text(connect(port, '127.0.0.1').end([...commands, 'QUIT', ''].join('\r\n')));

  expect(await ask('PING')).toContain('NOAUTH');
  const login = `AUTH ${new URL(expanded(envOf(objects, 'worker').REDIS_URL)).password}`;
  expect(await ask(login, 'CONFIG GET appendonly')).toMatch(/^\+OK.*appendonly.*yes/s);
});
