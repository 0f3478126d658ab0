// Runs vitest on a node's network, where tests reach pods and Services by their addresses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createNamespaces, namespacesOf } from './namespaces.js';
import { installPrograms } from './programs.js';

const args = process.argv.slice(2);
const job = args.includes('--serve')
  ? ['--import', 'tsx', join(import.meta.dirname, 'serve.ts')]
  : ['node_modules/vitest/vitest.mjs', 'run', '--project', 'node', ...args];

installPrograms();
const own = process.env.TEST_NODE && !args.includes('--serve') ? undefined : await createNamespaces();
try {
  const folder = own?.folder ?? process.env.TEST_NODE;
  const [nsenter, ...rest] = namespacesOf(folder).onNetwork(process.execPath, ...job);
  const child = spawn(nsenter, rest, { stdio: 'inherit', env: { ...process.env, NODE_FOLDER: folder } });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  process.exitCode = (await once(child, 'exit'))[0] ?? 1;
} finally {
  await own?.remove();
}
