// Runs the backup pod's scripts on this machine. docs/benchmarks.md lists what it needs.
import { spawn } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Db } from 'mongodb';
import { workVariables } from '../src/openstudio/app/work.js';
import { OUTCOME_VARIABLES } from '../src/openstudio/backup/outcomes.js';
import { LOGIN, PORT, REDIS_PORT, withStores } from './stores.js';

const SCRIPTS = resolve(import.meta.dirname, '../src/openstudio/backup/scripts');
const [DOCUMENT_KIB, FILES_PER_DATAPOINT, FILE_KIB] = [10, 4, 64];
const MIB = 1024 * 1024;

/** Random bytes, which neither compress nor repeat. */
async function addDatapoints(database: Db, folder: string, count: number): Promise<void> {
  const documents = Array.from({ length: count }, () => ({
    uuid: randomUUID(),
    status: 'completed',
    results: randomBytes(DOCUMENT_KIB * 1024),
  }));
  await database.collection('data_points').insertMany(documents);
  for (const { uuid } of documents) {
    const files = join(folder, 'server/assets/data_points', uuid);
    mkdirSync(files, { recursive: true });
    for (let file = 0; file < FILES_PER_DATAPOINT; file++) {
      writeFileSync(join(files, `${file}.zip`), randomBytes(FILE_KIB * 1024));
    }
  }
}

/** Of a process and its descendants. */
function residentMib(pid: string): number {
  try {
    const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + residentMib(child), own);
  } catch {
    // It ended while it was being read.
    return 0;
  }
}

async function measure(script: string, args: readonly string[], env: NodeJS.ProcessEnv) {
  const start = performance.now();
  const child = spawn('bash', [join(SCRIPTS, script), ...args], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let peakMib = 0;
  const sampling = setInterval(() => {
    peakMib = Math.max(peakMib, residentMib(String(child.pid)));
  }, 50);
  const [errors, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  clearInterval(sampling);
  if (status !== 0) throw new Error(`${script} failed: ${errors}`);
  return { seconds: (performance.now() - start) / 1000, peakMib };
}

function mibIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && entry.name !== 'reserve',
  );
  return files.reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0) / MIB;
}

/** A first backup, a second of the same data, and a restore into nothing. Each starts with no cache, as a pod does. */
async function measureSize(database: Db, parent: string, datapoints: number) {
  const folder = mkdtempSync(join(parent, 'size-'));
  const [data, repository] = [join(folder, 'data'), join(folder, 'repository')];
  const env = () => ({
    PATH: process.env.PATH,
    NAMESPACE: 'bench',
    DATA_PATH: data,
    DATABASE_ADDRESS: `127.0.0.1:${PORT}`,
    DATABASE_NAME: database.databaseName,
    MONGO_USER: LOGIN.username,
    MONGO_PASSWORD: LOGIN.password,
    QUEUE_ADDRESS: `127.0.0.1:${REDIS_PORT}`,
    REDIS_PASSWORD: LOGIN.password,
    ...workVariables('UNFINISHED_QUERY'),
    ...OUTCOME_VARIABLES,
    RESTIC_REPOSITORY: repository,
    RESTIC_PASSWORD: LOGIN.password,
    WORK_PATH: mkdtempSync(join(folder, 'work-')),
  });
  const step = async (script: string, ...args: string[]) => {
    const before = mibIn(repository);
    return { ...(await measure(script, args, env())), addedMib: mibIn(repository) - before };
  };
  mkdirSync(repository);
  await addDatapoints(database, data, datapoints);
  const first = await step('backup.sh', '--keep-last=3');
  const second = await step('backup.sh', '--keep-last=3');
  await database.dropDatabase();
  rmSync(data, { recursive: true });
  mkdirSync(data);
  const restore = await step('restore.sh', 'latest');
  await database.dropDatabase();
  return { 'First backup': first, 'Second, nothing changed': second, Restore: restore };
}

await withStores(async ({ client, folder }) => {
  const small = await measureSize(client.db('os_docker'), folder, 1000);
  const large = await measureSize(client.db('os_docker'), folder, 10_000);
  process.stdout.write('| 10,000 / 1,000 datapoints | Times | Ratio | Peak memory | Added |\n|---|---|---|---|---|\n');
  for (const step of ['First backup', 'Second, nothing changed', 'Restore'] as const) {
    const [ten, one] = [large[step], small[step]];
    const cells = [
      step,
      `${ten.seconds.toFixed(1)} s / ${one.seconds.toFixed(1)} s`,
      (ten.seconds / one.seconds).toFixed(1),
      `${Math.round(ten.peakMib)} / ${Math.round(one.peakMib)} MiB`,
      `${ten.addedMib.toFixed(2)} / ${one.addedMib.toFixed(2)} MiB`,
    ];
    process.stdout.write(`| ${cells.join(' | ')} |\n`);
  }
});
