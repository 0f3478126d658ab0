import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { GO_SETTINGS } from '../../cluster/support/daemon.js';
import { TOOLS } from '../../cluster/support/tools.js';
import { outputOf, run } from '../../support/run.js';
import { DEBIAN_USR, TOOLS_INSIDE } from './programs.js';

/** The node's address, as pods and tests see it. */
export const ADDRESS = '10.244.0.1';

const KINDS = ['--user', '--mount', '--net', '--pid', '--uts', '--ipc'];
const PATH = '/usr/sbin:/usr/bin';
const VARIABLES = Object.entries({ PATH, ...GO_SETTINGS }).map(([name, value]) => `${name}=${value}`);
// The node's root is this id outside, which owns nothing on the machine.
const FIRST_ID = 200_000;
const AWAIT_IDS =
  'echo; read -r _; exec setpriv --reuid=0 --regid=0 --clear-groups --inh-caps=-all bash --norc -c "$@"';

/** Makes the namespaces that hold a node, and a folder for its settings and logs. Both end with this process. */
export async function createNamespaces() {
  if (process.getuid() !== 0) throw new Error('the node tests need root, to give the node user ids of its own');
  const script = readFileSync(join(import.meta.dirname, 'init.sh'), 'utf8');
  const init = ['bash', '--norc', '-c', AWAIT_IDS, 'bash', script, 'init', DEBIAN_USR, TOOLS_INSIDE, ADDRESS];
  const unshare = spawn('unshare', [...KINDS, '--keep-caps', '--mount-proc', '--kill-child', ...init], {
    cwd: TOOLS,
    env: { PATH },
    stdio: ['pipe', 'pipe', 'inherit'],
    detached: true,
  });
  const ended = once(unshare, 'exit');
  const lines = createInterface(unshare.stdout)[Symbol.asyncIterator]();
  const nextStep = async () => {
    if ((await lines.next()).done) throw new Error("the node's namespaces could not be set up");
  };

  await nextStep();
  const pid = (await outputOf(run('pgrep', ['-P', String(unshare.pid)]))).trim();
  for (const map of ['uid_map', 'gid_map']) writeFileSync(`/proc/${pid}/${map}`, `0 ${FIRST_ID} 65536`);
  unshare.stdin.write('\n');
  await nextStep();

  const folder = mkdtempSync(join(tmpdir(), 'test-node-'));
  chownSync(folder, FIRST_ID, FIRST_ID);
  writeFileSync(join(folder, 'init.json'), JSON.stringify({ pid, namespace: readlinkSync(`/proc/${pid}/ns/pid`) }));
  return {
    folder,
    async remove() {
      unshare.stdin.end();
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** The namespaces of the node that has this folder. */
export function namespacesOf(folder) {
  const { pid, namespace } = JSON.parse(readFileSync(join(folder, 'init.json'), 'utf8'));
  const target = () => {
    // A process id can be used again, and nothing meant for the node may run anywhere else.
    if (readlinkSync(`/proc/${pid}/ns/pid`) !== namespace) throw new Error(`the node of ${folder} has ended`);
    return ['nsenter', `--target=${pid}`];
  };
  const inside = (...command) => [...target(), ...KINDS, `--wdns=${folder}`, 'env', '-i', ...VARIABLES, ...command];
  return {
    folder,
    inside,
    /** A command that has the node's network, and this machine's files and processes. */
    onNetwork: (...command) => [...target(), '--net', ...command],
    /** Where this process can read one of the node's files. */
    path: (path) => `/proc/${pid}/root${path}`,
    /** Output of a command that must succeed, run as the node's root. */
    run(command, stdin = '') {
      const [nsenter, ...args] = inside(...command);
      return outputOf(run(nsenter, args, { stdin }));
    },
  };
}
