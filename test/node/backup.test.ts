import { beforeAll, expect, test } from 'vitest';
import { outputOf } from '../support/run.js';
import { backUp, contentsOf, inVolume, RESTIC_PASSWORD } from './support/backups.js';
import { backupStatus, datapoints, installForDrills, run, storesAndBackup } from './support/drills.js';
import { eventually } from './support/eventually.js';
import { useSite } from './support/fixtures.js';

// The tests follow one repository through its mishaps, in order. It keeps one backup, so any false one would show.
const site = useSite();
let admin;
let good;
let killedPod;
let contents;

const countIn = async (folder) => Number(await inVolume(site, 'backups', `ls ${folder} | wc -l`));
const repositoryKib = async () =>
  Number.parseInt(await inVolume(site, 'backups', 'du -sk --apparent-size --exclude=reserve .'), 10);

function setHostname(hostname) {
  const spec = { jobTemplate: { spec: { template: { spec: { hostname } } } } };
  return site.kubectl('patch', 'cronjob/backup', '-p', JSON.stringify({ spec }));
}

async function lastJob() {
  const { items } = JSON.parse(
    await site.kubectl('get', 'jobs', '--sort-by=.metadata.creationTimestamp', '-o', 'json'),
  );
  return items.at(-1).status;
}

/** Starts a run that saves its dump, and then has hours of files ahead of it. Gives its pod. */
async function startEndlessRun(name) {
  await inVolume(site, 'nfs-pvc', 'truncate -s 10T server/endless');
  await site.kubectl('create', 'job', name, '--from=cronjob/backup');
  await eventually(async () => expect(await site.logs(`job/${name}`)).toContain('using parent snapshot'));
  return site.kubectl('get', 'pods', '-l', `job-name=${name}`, '-o', 'jsonpath={.items[0].metadata.name}');
}

beforeAll(async () => {
  const client = await installForDrills(site);
  admin = client.db('admin');
  await client.db('os_docker').collection('data_points').insertMany(datapoints(500));
  await inVolume(site, 'nfs-pvc', 'mkdir -p server/assets; head -c 8M /dev/urandom >server/assets/results.zip');
  await inVolume(site, 'nfs-pvc', 'chown 999 server/assets/results.zip');
  contents = await contentsOf(site);
});

test('a second backup of the same data adds next to nothing, and takes the place of the first', async () => {
  await backUp(site);
  const size = await repositoryKib();
  expect(size).toBeGreaterThan(10_000);
  const { log, name } = await backUp(site);
  good = name;
  expect(log).toMatch(/Files: +0 new, +0 changed, +1 unmodified/);
  expect(log.match(/Added to the repository: [\d.]+ +(B|KiB) /g)).toHaveLength(2);
  expect(await repositoryKib()).toBeLessThan(size * 1.01);
  expect(await countIn('snapshots')).toBe(3);
});

test('a dump that is cut off fails the Job', async () => {
  const data = { failCommands: ['getMore'], errorCode: 43, appName: 'mongodump' };
  await admin.command({ configureFailPoint: 'failCommand', mode: 'alwaysOn', data });
  const { log } = await backUp(site);
  await admin.command({ configureFailPoint: 'failCommand', mode: 'off' });
  expect(log).toContain('writing os_docker.data_points');
  expect(log).toContain('no backup was made, as saving the database failed');
  await expect.poll(lastJob).toMatchObject({ failed: 1 });
});

test('a file that cannot be read fails the Job, though restic saves the rest', async () => {
  await inVolume(site, 'nfs-pvc', 'install -m 0 /dev/null server/unreadable');
  await site.apply(storesAndBackup(site, { securityContext: { capabilities: { drop: ['DAC_OVERRIDE'] } } }));
  const { log } = await backUp(site);
  await site.apply(storesAndBackup(site));
  expect(log).toContain('no backup was made, as saving the files failed with status 3');
  expect(await countIn('snapshots')).toBe(5);
  await expect.poll(lastJob).toMatchObject({ failed: 1 });
});

test('a run shows no password, and leaves no lock when it is told to stop', async () => {
  const pod = await startEndlessRun('stopped');
  const shown = (await site.exec(pod, 'ps', '-eww', '-o', 'args')) + (await site.logs(pod));
  expect(shown).toContain('restic backup');
  expect(shown).not.toContain(RESTIC_PASSWORD);
  expect(shown).not.toContain((await site.credentials())['mongo-password']);
  expect(await countIn('locks')).toBe(1);
  await site.kubectl('delete', 'job/stopped', '--cascade=foreground');
  expect(await countIn('locks')).toBe(0);
});

test('a restore waits for a running backup; once that is killed, the last good one is the latest', async () => {
  killedPod = await startEndlessRun('killed');
  await (await site.mongo()).db('os_docker').collection('data_points').deleteMany({});
  await inVolume(site, 'nfs-pvc', 'echo spoilt >server/assets/results.zip');
  const restore = site.cli(['restore', '--overwrite']);
  await expect.poll(() => site.kubectl('get', 'events')).toMatch(/pod\/restore-.*anti-affinity/);
  await site.kill(killedPod);
  expect(await outputOf(restore)).toContain(`restored ${good}`);
  expect(await contentsOf(site)).toEqual(contents);
});

test("the killed run's lock does not block the next, and a later one clears away the remains", async () => {
  expect(await countIn('locks')).toBe(1);
  expect((await backUp(site)).log).toMatch(/old backups stay until the next run\nbackup \S+ is complete/);
  // In place of a wait of 30 minutes: on the host that made it, a dead process's lock is stale at once.
  await setHostname(killedPod);
  const { name } = await backUp(site);
  await setHostname(null);
  good = name;
  expect(await countIn('locks')).toBe(0);
  expect(await countIn('snapshots')).toBe(3);
  expect(await outputOf(site.cli(['restore', '--list']))).toBe(`${name}\n`);
});

test("a copy in a namespace of the same name neither removes the original's backup nor passes for it", async () => {
  await inVolume(site, 'nfs-pvc', 'mv .openstudio-id original-id');
  expect((await backUp(site)).name).toBeDefined();
  expect(await countIn('snapshots')).toBe(6);
  await inVolume(site, 'nfs-pvc', 'mv original-id .openstudio-id');
  // The next test restores the latest, and gets the original's.
});

test('where owners cannot be set, a restore fails as root, and succeeds as another user', async () => {
  await inVolume(site, 'nfs-pvc', 'rm server/assets/results.zip');
  await site.apply(storesAndBackup(site, { securityContext: { capabilities: { drop: ['CHOWN'] } } }));
  expect((await site.cli(['restore', '--overwrite'])).stderr).toContain('lchown');
  for (const claim of ['nfs-pvc', 'backups']) await inVolume(site, claim, 'chown -R 999 .');
  await site.apply(storesAndBackup(site, { securityContext: { runAsUser: 999 } }));
  expect(await outputOf(site.cli(['restore', '--overwrite']))).toContain(`restored ${good}`);
});

test('an emptied volume or database fails the Job, unless that was meant', async () => {
  await inVolume(site, 'nfs-pvc', 'rm -r server/assets');
  expect((await backUp(site)).log).toContain(`server/assets is empty, and was not in ${good}`);
  await (await site.mongo()).db('os_docker').dropDatabase();
  expect((await backUp(site)).log).toContain(`error: no backup was made, as the database is empty`);
  await inVolume(site, 'nfs-pvc', 'touch .openstudio-emptied');
  const { lastSuccess } = await backupStatus(site);
  expect((await run(site, 'now', ['backup'])).log).toContain('nothing to back up');
  await site.kubectl('delete', 'pods', '-l', 'app=backup');
  expect(await backupStatus(site)).toMatchObject({
    lastSuccess,
    findings: [expect.stringMatching(/^error backup-empty/)],
  });
});

test('restore says so when a namespace has no backups', async () => {
  await site.kubectl('delete', 'cronjob/backup');
  expect(await site.cli(['restore'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('no CronJob backup'),
  });
});
