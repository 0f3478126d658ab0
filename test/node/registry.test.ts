import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { containerOf } from '../support/synth.js';
import { eventually } from './support/eventually.js';
import { useSite } from './support/fixtures.js';
import { pushImage } from './support/push.js';

const REGISTRY = 'openstudio-server-local-registry';
const NODE_SETTING = 'containerd-registry-config';

// The first has a plain registry, and the second a cache of it.
const [plain, cached] = [useSite(), useSite()];

/** Installs the registry and the node setting, and none of the app. */
async function install(site, props) {
  const isWanted = ({ kind, metadata }) => kind === 'PriorityClass' || [REGISTRY, NODE_SETTING].includes(metadata.name);
  await site.install(site.synth(props).filter(isWanted));
}

async function startPod(site, name, image) {
  await site.kubectl('run', name, `--image=${image}`, '--restart=Never');
}

const output = async (site, pod) => (await eventually(() => site.logs(pod, '--follow'))).trim();
const hostsFile = (host) => plain.node.host.path(`/etc/containerd/certs.d/${host}/hosts.toml`);
const addressOf = async (site) => `${await site.address(REGISTRY)}:5000`;
const hostOf = (site) => `${REGISTRY}.${site.namespace}.svc:5000`;

let upstream;
beforeAll(async () => {
  await install(plain, { registry: {} });
  upstream = await addressOf(plain);
  await eventually(() => fetch(`http://${upstream}/v2/`));
});

test('a pod starts from the registry only with the node setting', async () => {
  const word = await pushImage(upstream, 'nrel/openstudio-server', '3.11.0');
  const props = { registry: {}, nodeMirrors: {}, imageMirror: hostOf(plain) };
  const { image } = containerOf(plain.synth(props), 'web');

  await startPod(plain, 'early', image);
  const problem = async () => (await plain.get('pod/early')).status.containerStatuses?.[0].state.waiting?.message;
  await expect.poll(problem).toContain(`lookup ${REGISTRY}`);

  // The same pod recovers, as a worker does that reaches a new node before the setting.
  await install(plain, props);
  expect(await output(plain, 'early')).toBe(word);
});

test("a mirror serves another registry's name, and leaves the node when it leaves the props", async () => {
  const word = await pushImage(upstream, 'tools/hello', '1');
  const [mirrored, foreign] = ['mirrored', 'foreign'].map((name) => `${name}.${plain.namespace}.invalid`);
  await plain.node.host.run(['install', '-D', '/dev/null', `/etc/containerd/certs.d/${foreign}/hosts.toml`]);
  const mirrors = { [mirrored]: { url: `http://${REGISTRY}:5000` } };
  await install(plain, { registry: {}, nodeMirrors: { mirrors, refreshSeconds: 1 } });
  await eventually(() => readFileSync(hostsFile(mirrored)));
  await startPod(plain, 'mirrored', `${mirrored}/tools/hello:1`);
  expect(await output(plain, 'mirrored')).toBe(word);

  await plain.node.host.run(['rm', '-r', `/etc/containerd/certs.d/${mirrored}`]);
  await expect.poll(() => existsSync(hostsFile(mirrored))).toBe(true);

  await install(plain, { registry: {}, nodeMirrors: {} });
  await expect.poll(() => existsSync(hostsFile(mirrored))).toBe(false);
  expect([foreign, hostOf(plain)].map((host) => existsSync(hostsFile(host)))).toEqual([true, true]);
});

// containerd 2.1 and later give the whole config_path to the lookup that ctr's --hosts-dir uses here.
test('a mirror is found by a pull that takes the default list of folders for one folder', async () => {
  const list = '/etc/containerd/certs.d:/etc/docker/certs.d';
  await pushImage(upstream, 'tools/listed', '1');
  const name = `listed.${plain.namespace}.invalid`;
  const mirrors = { [name]: { url: `http://${REGISTRY}:5000` } };
  const pull = (folder) =>
    plain.node.host.run(['ctr', 'content', 'fetch', '--hosts-dir', folder, `${name}/tools/listed:1`]);

  await install(plain, { registry: {}, nodeMirrors: { mirrors, configPath: '/etc/containerd/certs.d' } });
  await eventually(() => pull('/etc/containerd/certs.d'));
  await expect(pull(list)).rejects.toThrow(`lookup ${name}`);

  await install(plain, { registry: {}, nodeMirrors: { mirrors } });
  await eventually(() => pull(list));

  await install(plain, { registry: {}, nodeMirrors: {} });
  await expect.poll(() => existsSync(plain.node.host.path(`${list}/${name}`))).toBe(false);
});

test("the workers' image comes through a cache, and from its source while the cache is down", async () => {
  const words = [await pushImage(upstream, 'app/server', '1'), await pushImage(upstream, 'app/server', '2')];
  const propsFor = (tag) => ({
    registry: { cacheOf: `http://${upstream}` },
    nodeMirrors: {},
    worker: { image: `${upstream}/app/server:${tag}` },
  });
  const workerImage = (tag) => containerOf(cached.synth(propsFor(tag)), 'worker').image;
  const tagOnDisk = (tag) =>
    `${cached.volume(REGISTRY)}/docker/registry/v2/repositories/app/server/_manifests/tags/${tag}`;

  await install(cached, propsFor('1'));
  const cache = await addressOf(cached);
  await eventually(() => fetch(`http://${cache}/v2/`));
  await eventually(() => readFileSync(hostsFile(hostOf(cached))));
  await startPod(cached, 'first', workerImage('1'));
  expect(await output(cached, 'first')).toBe(words[0]);
  expect(existsSync(tagOnDisk('1'))).toBe(true);

  await cached.kubectl('delete', `deployment/${REGISTRY}`, '--cascade=foreground');
  await startPod(cached, 'second', workerImage('2'));
  expect(await output(cached, 'second')).toBe(words[1]);
  expect(existsSync(tagOnDisk('2'))).toBe(false);
});
