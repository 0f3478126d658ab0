import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { outputOf, run } from '../../support/run.js';

const IMAGE = resolve(import.meta.dirname, '../fixtures/app-image');
const MOUNT_IMAGE =
  'mount --bind "$0" /usr/local/bin && mount -t tmpfs none /opt && mkdir -p /opt/openstudio/server && exec "$@"';
const NAMESPACES = ['--user', '--pid', '--mount'];

/** Runs a synthesized container's command as PID 1 of namespaces of its own, over the stand-in image. */
export function startContainer({ command, env }, state) {
  const plainEnv = Object.fromEntries(env.filter(({ value }) => value).map(({ name, value }) => [name, value]));
  const options = { env: { ...plainEnv, STATE: state, PATH: '/usr/local/bin:/usr/bin:/bin' } };
  const isolation = [...NAMESPACES, '--map-root-user', '--mount-proc', '--kill-child'];
  const runtime = spawn('unshare', [...isolation, 'sh', '-c', MOUNT_IMAGE, IMAGE, ...command], {
    ...options,
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  const ended = once(runtime, 'exit');
  onTestFinished(() => runtime.kill('SIGKILL'));

  /** The hook signals by pattern, so it must never run where it could see this machine's processes. */
  async function enter(pid1, args) {
    if (readlinkSync(`/proc/${pid1}/ns/pid`) === readlinkSync('/proc/self/ns/pid')) throw new Error('not isolated');
    return run('nsenter', ['--target', pid1, ...NAMESPACES, '--preserve-credentials', ...args], options);
  }

  return {
    ended,
    /** What the kubelet does: runs the hook, if any, then sends TERM to PID 1. */
    async stop(hook) {
      const pid1 = (await outputOf(run('pgrep', ['-P', String(runtime.pid)]))).trim();
      if (hook) await enter(pid1, hook);
      await run('kill', ['-TERM', pid1]);
    },
  };
}
