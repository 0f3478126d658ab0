import { afterAll, beforeAll, expect, test } from 'vitest';
import { FACTS_ROUTES } from '../../src/openstudio/facts/contract.js';
import { run } from '../support/run.js';
import { BACKUP, backUp, inVolume, LIGHT, prepareRepository } from './support/backups.js';
import { shrinkDisk } from './support/drills.js';
import { useSite } from './support/fixtures.js';
import { debianProgram } from './support/programs.js';
import { startPrometheus } from './support/prometheus.js';
import { callWeb, createStudy, startStudy } from './support/study.js';

// The tests follow one installation, in order.
const site = useSite();
const NAME = 'A "deep" \\ retrofit\n{{ 1 }} é';
const now = () => Date.now() / 1000;
let prometheus;
let began;
let freeDisk;

const rename = (study) =>
  study.app.collection('analyses').updateOne({ _id: study.id }, { $set: { display_name: NAME } });
const values = async (query) => (await prometheus.ask('query', { query })).result.map(({ value }) => Number(value[1]));
const firing = async () => (await prometheus.ask('alerts')).alerts.filter(({ state }) => state === 'firing');
const short = ({ alertname, symptom, outcome }) =>
  `${alertname.replace('OpenStudio', '')} ${symptom ?? outcome ?? ''}`.trim();
const expectFiring = (...alerts) =>
  expect.poll(async () => (await firing()).map(({ labels }) => short(labels)).sort()).toEqual(alerts);

/** Sampling, without the run that should follow it, an hour ago. */
async function sampleOnly() {
  const study = await createStudy(site, { type: 'lhs' });
  await study.web('POST', `/analyses/${study.id}/action.json`, { analysis_action: 'start', analysis_type: 'lhs' });
  await study.finished();
  const anHourAgo = new Date(Date.now() - 3600_000);
  for (const name of ['jobs', 'data_points']) {
    const collection = study.app.collection(name);
    for (const document of await collection.find({ analysis_id: study.id }).toArray()) {
      const times = Object.keys(document).filter((key) => document[key] instanceof Date);
      await collection.updateOne(
        { _id: document._id },
        { $set: Object.fromEntries(times.map((it) => [it, anHourAgo])) },
      );
    }
  }
  return study;
}

beforeAll(async () => {
  await prepareRepository(site);
  // Recovery would run the study that was only sampled.
  const objects = site.synth({ ...LIGHT, recovery: false, backup: BACKUP, monitoring: { operator: false } });
  await site.apply(objects.filter(({ kind }) => kind === 'PersistentVolumeClaim'));
  freeDisk = await shrinkDisk(site, 'nfs-pvc', '20M');
  await site.install(objects);
  prometheus = await startPrometheus(site);
  began = now();
});

afterAll(async () => {
  await prometheus?.stop();
  await freeDisk?.();
});

test('a healthy study and a good backup raise nothing', async () => {
  await expect.poll(() => values('min(openstudio_store_up) unless on () ALERTS{severity="critical"}')).toEqual([1]);
  const start = now();
  const study = await startStudy(site, { datapoints: 3, hold: ['simulation'] });
  await rename(study);
  const [{ subject }] = await study.reached('simulation');
  await study.release('simulation', [subject]);
  await study.reached('simulation', 2);
  await expect.poll(() => values('openstudio_study_datapoints{state=~"done|running|waiting"}')).toEqual([1, 1, 1]);
  await study.release();
  await study.finished();
  await backUp(site);
  await expect.poll(() => values('openstudio_backup_outcome{outcome="good"}')).toEqual([1]);
  expect(await values('openstudio_study_info{state="completed"}')).toEqual([1]);
  // Not even for a moment, but that the first backup was awaited.
  const raised = await prometheus.since(start, 'ALERTS');
  expect(raised.map(({ metric }) => `${metric.alertname} ${metric.alertstate}`)).toEqual([
    'OpenStudioBackupUnknown pending',
  ]);
});

test('failing models, a study that was only sampled, a full disk and a failed backup each raise their alert', async () => {
  const sampled = await sampleOnly();
  const failing = await startStudy(site, { datapoints: 4, hold: ['simulation'] });
  await rename(failing);
  await failing.breakModel();
  for (let count = 1; count <= 3; count++) {
    await failing.release('simulation', [(await failing.reached('simulation', count)).at(-1).subject]);
  }
  await failing.reached('simulation', 4);
  await inVolume(site, 'nfs-pvc', 'echo unfinished >.openstudio-restore; head -c 18500K /dev/zero >filler');
  await backUp(site);
  await expectFiring(
    'BackupFailed failed',
    'DatapointsFailing datapoints-failing',
    'DiskFull disk-full',
    'StudyEndedBadly study-incomplete',
  );
  expect(await firing()).toEqual(
    expect.arrayContaining(
      [{ study: failing.id, name: NAME }, { study: sampled.id }, { disk: 'shared' }].map((labels) =>
        expect.objectContaining({ labels: expect.objectContaining({ namespace: site.namespace, ...labels }) }),
      ),
    ),
  );
});

test('promtool finds nothing wrong with the metrics', async () => {
  const stdin = await callWeb(await site.address('web'), 'GET', FACTS_ROUTES.metrics);
  expect(stdin).toContain('openstudio_symptom{');
  expect(await run(debianProgram('promtool'), ['check', 'metrics'], { stdin })).toEqual({
    exitCode: 0,
    stdout: '',
    stderr: '',
  });
});

test('each query of the dashboard has had data', async () => {
  const queries = prometheus.dashboard.panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));
  expect(queries.length).toBeGreaterThan(20);
  for (const query of queries) expect.soft(await prometheus.since(began, query), query).not.toEqual([]);
});

test('web is missed as soon as it leaves its Service, though its pod still answers', async () => {
  const [{ status }] = await site.pods('web');
  await site.kubectl('scale', 'deployment/web', '--replicas=0');
  await expectFiring('MetricsMissing');
  expect(await callWeb(status.podIP, 'GET', FACTS_ROUTES.metrics)).toContain('openstudio_workers');
});
