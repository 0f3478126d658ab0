import { outputOf } from '../support/run.js';
import { BACKUP, backUp, contentsOf, inVolume, LIGHT, onlyWorkloads, prepareRepository } from './support/backups.js';
import { eventually } from './support/eventually.js';
import { test } from './support/fixtures.js';
import { follow } from './support/manual.js';
import { ONCE, startStudy } from './support/study.js';

/** Where a Service's traffic goes. */
async function endpointsOf(site, service) {
  const slices = await site.kubectl(
    'get',
    'endpointslices',
    '-l',
    `kubernetes.io/service-name=${service}`,
    '-o',
    'json',
  );
  return JSON.parse(slices).items.flatMap(({ endpoints }) => endpoints?.flatMap(({ addresses }) => addresses) ?? []);
}

test('a running installation moves to outside stores with its results, and keeps its claims', async ({
  site,
  otherSite: outside,
  expect,
}) => {
  const stringData = await site.credentials();
  await outside.kubectl('patch', 'secret/openstudio-server-credentials', '-p', JSON.stringify({ stringData }));
  await prepareRepository(site);
  const props = { backup: BACKUP, ...LIGHT };
  await Promise.all([site.install(site.synth(props)), outside.install(onlyWorkloads(outside.synth(), 'db', 'redis'))]);
  const earlier = await startStudy(site, { datapoints: 1 });
  await earlier.finished();
  const { documents } = await contentsOf(site);
  await backUp(site);

  const [[redis], [oldRedis]] = await Promise.all([endpointsOf(outside, 'queue'), endpointsOf(site, 'queue')]);
  const database = { external: { host: `db.${outside.namespace}.svc.cluster.local` } };
  await site.apply(site.synth({ ...props, database, queue: { external: { host: redis } } }));
  await expect.poll(() => endpointsOf(site, 'queue')).toEqual([redis]);

  // The control: a Service that only loses its selector goes on leading to the old pod.
  await site.kubectl('expose', 'deployment/redis', '--name=control');
  await expect.poll(() => endpointsOf(site, 'control')).toEqual([oldRedis]);
  await site.kubectl('patch', 'service/control', '-p', '{"spec": {"selector": null}}');

  await site.kubectl('delete', 'deployment', 'db', 'redis');
  await follow(site, '4. Restart the app');
  await site.rolledOut('web', 'web-background', 'worker');
  await outputOf(site.cli(['restore', '--overwrite']));
  const moved = (await eventually(() => outside.mongo())).db('os_docker').collection('data_points');
  expect(await moved.find().toArray()).toEqual(documents.data_points.found);

  const study = await startStudy({ address: (name) => site.address(name), mongo: () => outside.mongo() });
  expect(await study.finished()).toEqual([ONCE, ONCE]);
  expect(await outside.redis('smembers', 'resque:queues')).toContain('simulations');
  expect((await backUp(site)).log).toMatch(/done dumping os_docker.data_points \(3 documents\).* is complete/s);

  expect(await endpointsOf(site, 'control')).toContain(oldRedis);
  expect(await inVolume(site, 'db', 'ls')).toContain('WiredTiger');
  for (const name of ['db', 'redis']) {
    expect((await site.get(`persistentvolumeclaim/${name}`)).metadata.annotations).toMatchObject({
      'argocd.argoproj.io/sync-options': expect.stringContaining('Prune=false'),
      'kustomize.toolkit.fluxcd.io/prune': 'disabled',
      'helm.sh/resource-policy': 'keep',
    });
  }

  await site.install(onlyWorkloads(site.synth(props), 'db', 'redis'));
  expect((await eventually(() => contentsOf(site))).documents).toEqual(documents);
});
