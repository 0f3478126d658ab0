import { Testing } from 'cdk8s';
import { beforeAll, describe, expect, test } from 'vitest';
import { OpenStudioServer } from '../../src/index.js';
import { synthesize } from '../../src/openstudio/synthesize.js';
import { compileErrors } from '../support/compile.js';
import { find, namesOf } from '../support/synth.js';

const STORES = {
  database: { external: { host: 'mongo.example.org' } },
  queue: { external: { host: '10.0.4.7', port: 6380 } },
};
const aws = (props) => synthesize({ provider: 'aws', ...props });

test('a name and an address each leave only a Service, with no pod, claim, policy or guard', () => {
  const objects = aws({ ...STORES, replicaGuard: { mode: 'deny' } });
  const aboutStores = objects.filter(({ metadata }) => /^(db|redis|queue)\b/.test(metadata.name));
  expect(aboutStores.map(({ kind, metadata }) => `${kind}/${metadata.name}`)).toEqual([
    'Service/db',
    'Service/queue',
    'EndpointSlice/queue-external',
  ]);
  expect(find(objects, 'Service', 'db').spec).toMatchObject({
    type: 'ExternalName',
    externalName: 'mongo.example.org',
  });
  expect(find(objects, 'Service', 'queue').spec.ports).toMatchObject([{ name: 'redis', port: 6379 }]);
  expect(find(objects, 'EndpointSlice')).toMatchObject({
    addressType: 'IPv4',
    endpoints: [{ addresses: ['10.0.4.7'] }],
    ports: [{ name: 'redis', port: 6380 }],
  });
  expect(JSON.stringify(find(objects, 'ValidatingAdmissionPolicy'))).not.toContain('redis');
});

test('one store can be outside, and nothing that uses it changes', () => {
  const props = {
    worker: { autoscaling: { minReplicas: 1, maxReplicas: 9, outstandingWork: true } },
    backup: { schedule: '@daily', repository: 'gs:b:/', secretName: 'backup' },
  };
  const [inside, outside] = [aws(props), aws({ ...props, database: { external: { host: 'fd00::7' } } })];
  const others = (objects) => objects.filter(({ metadata }) => !metadata.name.startsWith('db'));
  expect(others(outside)).toEqual(others(inside));
  expect(namesOf(outside, 'Deployment')).toContain('redis');
  expect(find(outside, 'EndpointSlice')).toMatchObject({ addressType: 'IPv6', ports: [{ port: 27017 }] });
});

test('asking for the Deployment of an external store says why there is none', () => {
  const server = new OpenStudioServer(Testing.chart(), 'server', { provider: 'aws', queue: STORES.queue });
  expect(() => server.queue).toThrow('queue is external, so it has no Deployment');
  expect(server.database.node.id).toBe('db');
});

test.each([
  [{ host: 'redis.example:6379' }, /host: .*no scheme, login or port/],
  [{ host: 'a.example,b.example' }, /host: .*expected one lower-case host name/],
  [{ host: '10.0.4' }, /host: .*host name or IP address/],
  [{ host: 'rediss://redis.example' }, /host: .*cannot use TLS/],
  [{ host: 'redis' }, /host: .*expected the full name/],
  [{ host: 'redis.data.svc' }, /host: .*expected the full name/],
  ...['localhost', '127.0.0.1', '::1', '0.0.0.0'].map((host) => [{ host }, /host: .*pods cannot reach/]),
  [{ host: 'redis.example', port: 6380 }, /port: .*always calls a host name on port 6379; give an IP address/],
  [{ host: 'redis.example', tls: true }, /tls: .*no such prop/],
])('%j is refused', (external, message) => {
  expect(() => aws({ queue: { external } })).toThrow(message);
});

test('a pasted connection string is refused, and its password not repeated', () => {
  const attempt = () => aws({ database: { external: { host: 'mongodb://me:hunter2@mongo.example/os_docker' } } });
  expect(attempt).toThrow('with no scheme, login or port');
  expect(attempt).not.toThrow('hunter2');
});

describe('settings of a pod or disk beside external', () => {
  const CASES = [
    ['database', { storage: { size: '10Gi' } }],
    ['database', { image: 'mongo:7.0' }],
    ['queue', { maxClients: 100 }],
  ];
  const source = (code) => `import type { OpenStudioServerProps } from './src/index.js';\n${code}`;
  const written = ([store, extra]) =>
    source(
      `export default { provider: 'aws', ${store}: ${JSON.stringify({ ...STORES[store], ...extra })} }
      satisfies OpenStudioServerProps;`.replace('\n', ''),
    );
  let errors;
  beforeAll(() => {
    const reading = source('export const size = (props: OpenStudioServerProps) => props.database?.storage?.size;');
    errors = compileErrors({ ...CASES.map(written), reading });
  });

  test.each(CASES.map((it, index) => [...it, index]))(
    '%s with %j fails to compile and to run',
    (store, extra, index) => {
      expect(errors[index]).toContain('has no pod or disk');
      expect(() => aws({ [store]: { ...STORES[store], ...extra } })).toThrow(`${store}.${Object.keys(extra)}: got`);
    },
  );

  test('can still be read from props', () => {
    expect(errors.reading).toBe('');
  });
});
