// Sends a burst of uploads through nginx, with the image's limits and with ours. It needs nginx on the PATH.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { withoutComments } from '../src/openstudio/app/script-text.js';
import { REQUEST_QUEUE, sizeFor } from '../src/openstudio/workloads/largest-fleet.js';

const UPLOADS = Number(process.env.UPLOADS ?? 2000);
const PORT = 37_080;
const FILE = randomBytes(256 * 1024);
const PASSENGER_BACKLOG = 2048;
const PATIENCE_MS = 120_000;

/** The image's limits, as on a node with two CPUs. */
function nginxConf(folder: string): string {
  const tempPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (it) => `${it}_temp_path ${folder}/${it};`,
  );
  return `daemon off;
worker_processes 2;
pid ${folder}/nginx.pid;
events {
  worker_connections 1024;
}
http {
  access_log off;
  keepalive_timeout 0;
  ${tempPaths.join('\n')}
  server {
    listen 127.0.0.1:${PORT};
    location = /ready { return 204; }
    location / { proxy_pass http://unix:${folder}/app.sock; proxy_read_timeout 1d; }
  }
}`;
}

async function startNginx(folder: string, script: string) {
  for (const name of ['conf', 'sbin']) mkdirSync(join(folder, name));
  writeFileSync(join(folder, 'conf/nginx.conf'), nginxConf(folder));
  writeFileSync(join(folder, 'sbin/nginx'), `#!/bin/sh\nexec nginx -e ${folder}/error.log "$@"`, { mode: 0o755 });
  const start = `${script}\nexec /opt/nginx/sbin/nginx -c /opt/nginx/conf/nginx.conf`.replaceAll('/opt/nginx', folder);
  const env = { ...process.env, MAX_REQUESTS: String(sizeFor(REQUEST_QUEUE)), MAX_POOL: '7' };
  const nginx = spawn('bash', ['-c', start], { env, stdio: ['ignore', process.stderr, process.stderr] });
  while (!(await fetch(`http://127.0.0.1:${PORT}/ready`).catch(() => undefined))) {
    if (nginx.exitCode !== null) throw new Error('nginx did not start');
    await sleep(100);
  }
  return nginx;
}

/** One try, where a worker has four. */
function upload(index: number): Promise<boolean> {
  return new Promise((resolve) => {
    const options = { method: 'POST', agent: false, signal: AbortSignal.timeout(PATIENCE_MS) };
    request(`http://127.0.0.1:${PORT}/${index}`, options, (answer) => resolve(answer.resume().statusCode === 201))
      .on('error', () => resolve(false))
      .end(FILE);
  });
}

/** In Passenger's place is a server as busy as can be: it answers none until every upload waits or has failed. */
async function burst(socket: string) {
  const waiting: ServerResponse[] = [];
  const intact = new Set<string | undefined>();
  const app = createServer(async (received, answer) => {
    const body = await buffer(received).catch(() => undefined);
    if (body?.equals(FILE)) intact.add(received.url);
    waiting.push(answer);
  });
  await once(app.listen({ path: socket, backlog: PASSENGER_BACKLOG, writableAll: true }), 'listening');
  let ended = 0;
  const uploads = Array.from({ length: UPLOADS }, (_, index) => upload(index).finally(() => ended++));
  while (waiting.length + ended < UPLOADS) await sleep(100);
  const atOnce = waiting.length;
  const answering = setInterval(() => waiting.splice(0).map((answer) => answer.writeHead(201).end()), 100);
  const answered = await Promise.all(uploads);
  clearInterval(answering);
  app.close().closeAllConnections();
  return { atOnce, lost: answered.filter((isCreated, index) => !isCreated || !intact.has(`/${index}`)).length };
}

async function row(name: string, script: string): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'openstudio-bench-'));
  // Started by root, nginx works as nobody.
  chmodSync(folder, 0o755);
  try {
    const nginx = await startNginx(folder, script);
    const { atOnce, lost } = await burst(join(folder, 'app.sock')).finally(() => nginx.kill());
    if (nginx.exitCode === null) await once(nginx, 'exit');
    process.stdout.write(
      `| ${name} | ${[UPLOADS, atOnce, lost].map((it) => it.toLocaleString('en-US')).join(' | ')} |\n`,
    );
    return lost;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

process.stdout.write("| nginx's limits | Uploads | Held at once | Lost |\n|---|---|---|---|\n");
await row("The image's", 'ulimit -Sn hard');
const lost = await row('Ours', `ulimit -Sn 1024\n${withoutComments('workloads/web/raise-limits.sh')}`);
process.exitCode = lost > 0 ? 1 : 0;
