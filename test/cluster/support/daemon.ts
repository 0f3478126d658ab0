import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from './tools.js';

// The shell ends the server when its input closes, which also happens if the test process is killed outright.
const END_WITH_PARENT = '"$@" </dev/null & server=$!; read -r _; kill -KILL $server; wait $server';

/** Go programs otherwise spend much of two cores on collecting garbage, and on waking threads that find no work. */
export const GO_SETTINGS = { GOGC: '400', GOMAXPROCS: '1' };

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export function asArguments(flags) {
  return Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
}

/** Starts a server that logs into the folder and cannot outlive this process. */
export function startDaemon(program, args, folder, command = [tool(program)]) {
  const logPath = join(folder, `${program}.log`);
  const log = openSync(logPath, 'w');
  const shell = spawn('sh', ['-c', END_WITH_PARENT, 'sh', ...command, ...args], {
    stdio: ['pipe', log, log],
    cwd: folder,
    env: { ...process.env, ...GO_SETTINGS },
    detached: true,
  });
  closeSync(log);
  const ended = once(shell, 'exit');
  return {
    async until(isReady) {
      const deadline = Date.now() + 120_000;
      while (!(await isReady())) {
        if (Date.now() > deadline) {
          throw new Error(`${program} did not become ready:\n${readFileSync(logPath, 'utf8').slice(-3000)}`);
        }
        await sleep(250);
      }
    },
    async stop() {
      shell.stdin.end();
      await ended;
    },
  };
}
