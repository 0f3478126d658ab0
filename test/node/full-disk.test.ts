import { randomBytes, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/dist.js';
import { outputOf } from '../support/run.js';
import { scratchFolder } from '../support/scratch.js';
import { test } from './support/fixtures.js';
import { shell } from './support/manual.js';
import { ONCE, startStudy } from './support/study.js';

const BLOCKS = [...readFileSync(join(ROOT, 'docs/disks.md'), 'utf8').matchAll(/^```sh\n(.*?)^```/gms)];
const block = (words) => BLOCKS.find(([, commands]) => commands.includes(words))[1];

test('the manual finds the largest study, copies it, and deletes it with its files alone', async ({ site, expect }) => {
  await site.install(site.synth({ worker: { replicas: 1 }, recovery: false }));
  const [large, kept] = [await startStudy(site, { datapoints: 2 }), await startStudy(site, { datapoints: 1 })];
  await Promise.all([large.finished(), kept.finished()]);
  const folder = scratchFolder();
  const run = (words, STUDY = large.id) =>
    shell(site, `cd ${folder}\n${block('in_database() {')}${block(words)}`, { STUDY });
  const follow = (words) => outputOf(run(words));
  const linesOf = (name) => readFileSync(join(folder, name), 'utf8').trim().split('\n');
  const onVolume = () => readdirSync(join(site.volume('nfs-pvc'), 'server/assets/data_points')).sort();
  const datapoints = large.app.collection('data_points');
  const foldersOf = async ({ id }) => (await datapoints.distinct('result_files._id', { analysis_id: id })).map(String);
  const [ofLarge, ofKept] = [await foldersOf(large), await foldersOf(kept)];

  // Some 20 MiB that do not compress, so that the list and the compaction have something to show.
  const logs = Array.from({ length: 200 }, () => ({ uuid: randomUUID(), log: randomBytes(100 * 1024) }));
  const result_files = [{ _id: 'unwritten', attachment_file_size: 2 ** 20 }];
  await datapoints.insertMany(logs.map((it) => ({ ...it, _id: it.uuid, analysis_id: large.id, result_files })));
  await large.app.admin().command({ fsync: 1 });
  const [, first, second] = (await follow('$bsonSize')).split('\n').map((line) => line.split(/ +/));
  expect([first.slice(0, 3), second[0]]).toEqual([[large.id, '200.0', '19.6'], kept.id]);

  expect(await run('.jsonl', 'mistyped')).toMatchObject({ exitCode: 1, stdout: '' });
  expect(await follow('.jsonl')).toContain('the copy is complete');
  const records = linesOf(`${large.id}.jsonl`).map((line) => JSON.parse(line).collection);
  expect([records[0], records.filter((it) => it === 'data_points').length]).toEqual(['analyses', 202]);
  const copied = linesOf(`${large.id}.folders`).filter((path) => !path.endsWith('/'));
  expect(copied.map((path) => path.split('/')[3]).sort()).toEqual([large.id, ...ofLarge].sort());

  await follow('-X DELETE');
  expect(await datapoints.countDocuments()).toBe(1);
  // The control: the app has left the files.
  expect(onVolume()).toEqual([...ofLarge, ...ofKept].sort());
  await follow('wc -l');
  // Whatever else gets into the list is not taken for a folder.
  writeFileSync(join(folder, 'unused.folders'), `${linesOf('unused.folders').join('\n')}\nWarning: ${ofKept[0]}\n`);
  await follow('xargs');
  expect(onVolume()).toEqual(ofKept.sort());
  expect(await kept.outcomes()).toEqual([ONCE]);

  const size = async () => (await large.app.command({ collStats: 'data_points' })).storageSize / 2 ** 20;
  expect(await size()).toBeGreaterThan(15);
  expect(await follow('compact')).toContain('bytesFreed');
  expect(await size()).toBeLessThan(5);
});
