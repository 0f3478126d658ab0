import { outputOf } from '../support/run.js';
import { BACKUP, backUp, contentsOf, folderOf, inVolume, LIGHT, prepareRepository } from './support/backups.js';
import { eventually } from './support/eventually.js';
import { test } from './support/fixtures.js';
import { blocksUnder, follow, shell } from './support/manual.js';
import { callWeb, ONCE, startStudy } from './support/study.js';

const install = async (site) => {
  await prepareRepository(site);
  await site.install(site.synth({ backup: BACKUP, ...LIGHT }));
};

test('studies outlive their namespace, and one that was running can be finished', async ({
  site,
  otherSite,
  expect,
}) => {
  await Promise.all([install(site), install(otherSite)]);
  const finished = await startStudy(site);
  expect(await finished.finished()).toEqual([ONCE, ONCE]);
  const atRest = await contentsOf(site);
  const first = await backUp(site);

  const running = await startStudy(site, { datapoints: 3, hold: ['simulation'] });
  const [{ subject: done }] = await running.reached('simulation');
  await running.release('simulation', [done]);
  await running.reached('simulation', 2);
  const second = await backUp(site);

  // Only the disk with the backups survives.
  await inVolume(site, 'backups', `cp -a . ${folderOf(otherSite, 'backups')}`);
  expect(await otherSite.credentials()).not.toEqual(await site.credentials());
  await site.remove();
  expect((await backUp(otherSite)).log).toContain('nothing to back up');

  expect(await follow(otherSite, 'Restoring')).toMatch(
    new RegExp(`analysis ${running.id} was running .*\nrestored ${second.name}\n$`),
  );
  const address = await otherSite.address('web');
  const stateOf = async ({ id }) => {
    const { analysis } = await callWeb(address, 'GET', `/analyses/${id}/status.json`);
    return [analysis.status, ...analysis.data_points.map(({ status }) => status).sort()];
  };
  expect(await stateOf(running)).toEqual(['completed', 'completed', 'na', 'na']);
  await follow(otherSite, 'A study that was running', { URL: `http://${address}`, ANALYSIS: running.id });
  await expect.poll(() => stateOf(running)).toEqual(Array(4).fill('completed'));
  const rerun = await (await otherSite.mongo())
    .db('stand_in')
    .collection('events')
    .find({ event: 'simulation' })
    .toArray();
  expect(rerun.map(({ subject }) => subject).sort()).toEqual(running.datapoints.filter((id) => id !== done).sort());

  const before = await contentsOf(otherSite);
  expect(await otherSite.cli(['restore'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('holds data'),
  });
  expect(await contentsOf(otherSite)).toEqual(before);

  const listing = await outputOf(shell(otherSite, blocksUnder('Restoring')[1], { BACKUP: first.name }));
  expect(listing).toMatch(new RegExp(`^${first.name}\n${second.name}\n.*restored ${first.name}\n$`, 's'));
  expect(atRest.files.match(/^[0-9a-f]{64} /gm)).toHaveLength(3);
  expect(await contentsOf(otherSite)).toEqual(atRest);

  const abandoned = await startStudy(otherSite, { hold: ['simulation'] });
  await abandoned.reached('simulation');
  expect(await otherSite.cli(['restore', '--overwrite'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('a study is running, so nothing was changed'),
  });
  expect(await abandoned.status()).toBe('started');
  await outputOf(otherSite.cli(['restore', first.name, '--overwrite', '--abandon-studies']));
  expect((await contentsOf(otherSite)).documents).toEqual(atRest.documents);
  await eventually(async () => expect(await otherSite.redis('keys', 'resque:worker:*analyses')).toBe(''));
});
