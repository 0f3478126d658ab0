import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as anywhere, expect } from 'vitest';
import { withoutComments } from '../../src/openstudio/app/script-text.js';
import { synthesize } from '../../src/openstudio/synthesize.js';
import { scratchFolder } from '../support/scratch.js';
import { containerOf } from '../support/synth.js';

// The script needs the image's GNU sed.
const test = anywhere.runIf(process.platform === 'linux');

const SCRIPT = withoutComments('workloads/web/raise-limits.sh');
const CONF = `worker_processes auto;
events {
    worker_connections 1024;
}
http {
    passenger_root /passenger;
    server {
        listen 80;
    }
}
`;

/** Runs the script on a folder in the place of /opt/nginx, and then what stands for the rest of web's command. */
function start({ conf = CONF, nginx = 'true', env = {}, before = ':' } = {}) {
  const folder = scratchFolder({ [conf ? 'conf/nginx.conf' : 'other']: conf, 'sbin/nginx': `#!/bin/sh\n${nginx}` });
  chmodSync(join(folder, 'sbin/nginx'), 0o755);
  const script = `${before}\n${SCRIPT.replaceAll('/opt/nginx', folder)}echo "$1 starts with $(ulimit -Sn) files"`;
  const log = execFileSync('bash', ['-c', script, 'web', 'the server'], {
    env: { PATH: process.env.PATH, MAX_REQUESTS: '1000', MAX_POOL: '7', ...env },
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return { log, conf: conf && readFileSync(join(folder, 'conf/nginx.conf'), 'utf8') };
}

test("web runs the script after the image's entry point has written the file, and before its server", () => {
  const [entryPoint, , , script] = containerOf(synthesize({ provider: 'aws' }), 'web').command;
  expect(entryPoint).toBe('/usr/local/bin/rails-entrypoint');
  expect(script.split('exec "$@"')[0]).toContain(SCRIPT);
});

test('connections and both backlogs follow the queue, and the processes no longer follow the node', () => {
  const { conf, log } = start();
  expect(conf.match(/\w[^\n]*;/g)).toEqual([
    'worker_processes 2;',
    'worker_connections 3038;',
    'passenger_socket_backlog 3038;',
    'passenger_root /passenger;',
    'listen 80 backlog=3038;',
  ]);
  expect(log).toContain('for 1007 requests at once');
});

test("an image's own processes and backlogs stay", () => {
  const own = CONF.replace('auto', '8').replace('80;', '80 backlog=99;\n        passenger_socket_backlog 99;');
  expect(start({ conf: own }).conf).toBe(own.replace('1024', '3038'));
});

test.each([
  ['has more connections', { conf: CONF.replace('1024', '50000') }, 'it has 50000 connections already'],
  ['states them elsewhere', { conf: 'include events.conf;' }, 'does not state worker_connections once'],
  ['is missing', { conf: '' }, 'does not state worker_connections once'],
  ['is refused by nginx once changed', { nginx: '! grep -q backlog "$3"' }, 'could not be changed'],
  ['has a queue without end', { env: { MAX_REQUESTS: '0' } }, 'is not a count'],
  ['has a pool that is no number', { env: { MAX_POOL: 'many' } }, 'is not a count'],
])('a file that %s stays as it is, and web starts', (_, given, reason) => {
  const { conf, log } = start(given);
  expect(conf).toBe(given.conf ?? CONF);
  expect(log).toMatch(new RegExp(`^nginx keeps the image's limits, as .*${reason}\nthe server starts`));
});

test('open files rise to what the node allows, and the log says when that is too few', () => {
  const before = 'ulimit -Sn 100; ulimit -Hn 900';
  const { log } = start({ before });
  expect(log).toContain('the server starts with 900 files');
  expect(log).toContain('the node allows 900 open files, which is enough for 300 requests');
  expect(start({ before, env: { MAX_REQUESTS: '293' } }).log).not.toContain('the node allows');
});
