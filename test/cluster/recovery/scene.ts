import { randomUUID } from 'node:crypto';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { synthesize } from '../../../src/openstudio/synthesize.js';
import { ROOT } from '../../support/dist.js';
import { run } from '../../support/run.js';
import { find } from '../../support/synth.js';
import { eventually } from '../support/control-plane.js';
import { tool } from '../support/tools.js';
import { PASSWORD, startRedis } from './redis.js';
import { startWeb } from './web.js';

export const COST = 'controller.kubernetes.io/pod-deletion-cost';
export const LIST = 'resque:queue:simulations';

const objects = synthesize({ provider: 'local' });
const [{ env: shippedEnv }] = find(objects, 'CronJob', 'recovery').spec.jobTemplate.spec.template.spec.containers;
export const SHIPPED_ENV = Object.fromEntries(shippedEnv.map(({ name, value }) => [name, value]));

export const ago = (seconds) => new Date(Date.now() - seconds * 1000).toISOString().replace(/\.\d+/, '');
export const workerId = (pod, pid = 7) => `${pod}:${pid}:requeued,simulations`;
export const job = (id) => ({ class: 'ResqueJobs::RunSimulateDataPoint', args: [id] });

/** The shipped script, Role and settings, with a namespace, a Redis and a web of their own. No pod really runs. */
export async function newScene(cluster, onTestFinished) {
  const namespace = `test-${randomUUID().slice(0, 8)}`;
  const folder = mkdtempSync(join(tmpdir(), 'recovery-'));
  const [redis, web] = await Promise.all([startRedis(folder), startWeb()]);
  onTestFinished(() => Promise.all([redis.stop(), web.stop()]).then(() => rmSync(folder, { recursive: true })));
  const api = (method, path, body, token) =>
    cluster.api(method, `/api/v1/namespaces/${namespace}/${path}`, body, token);
  const rbac = `/apis/rbac.authorization.k8s.io/v1/namespaces/${namespace}`;
  const here = (kind) =>
    JSON.parse(
      JSON.stringify(find(objects, kind, 'recovery')).replaceAll(
        '"namespace":"openstudio-server"',
        `"namespace":"${namespace}"`,
      ),
    );

  await cluster.api('POST', '/api/v1/namespaces', { metadata: { name: namespace } });
  await api('POST', 'serviceaccounts', here('ServiceAccount'));
  await cluster.api('POST', `${rbac}/roles`, here('Role'));
  await cluster.api('POST', `${rbac}/rolebindings`, here('RoleBinding'));
  const { token } = (await api('POST', 'serviceaccounts/recovery/token', { spec: {} })).status;
  await eventually(() => api('GET', 'pods', undefined, token));
  await eventually(() => api('GET', 'serviceaccounts/default'));
  writeFileSync(join(folder, 'token'), token);
  writeFileSync(join(folder, 'namespace'), namespace);
  copyFileSync(cluster.certificate, join(folder, 'ca.crt'));
  web.analyses.set('study', { run_flag: true, jobs: [{ status: 'started' }] });

  return {
    redis,
    web,
    api,
    token,
    folder,

    /** A worker's pod, with the status that a kubelet gives one that has run for an hour. */
    async pod(
      name,
      {
        state = { running: { startedAt: ago(3600) } },
        node = 'node',
        app = 'worker',
        metadata,
        status,
        lastState,
      } = {},
    ) {
      const { template } = find(objects, 'Deployment', app).spec;
      const { containers, terminationGracePeriodSeconds, volumes } = template.spec;
      const spec = { nodeName: node, containers, terminationGracePeriodSeconds, volumes };
      await api('POST', 'pods', { metadata: { ...template.metadata, name, ...metadata }, spec });
      const conditions = ['Ready', 'ContainersReady'].map((type) => ({ type, status: 'True' }));
      const containerStatuses = [{ name: app, state, lastState }];
      await api('PATCH', `pods/${name}/status`, {
        status: { phase: 'Running', conditions, containerStatuses, ...status },
      });
    },

    datapoint(_id, status = 'started', fields = {}) {
      const times = { run_queue_time: ago(2000), run_start_time: status === 'queued' ? null : ago(1000) };
      web.datapoints.set(_id, { _id, job_id: _id, analysis_id: 'study', status, worker_logs: {}, ...times, ...fields });
    },

    /** Resque's entry for a worker, idle unless it has a datapoint. */
    register(
      pod,
      { datapoint, payload = datapoint && job(datapoint), since = ago(1000), heartbeat = ago(10), pid } = {},
    ) {
      const id = workerId(pod, pid);
      const claim = JSON.stringify({ queue: 'simulations', run_at: since, payload });
      return redis.send(
        ['SADD', 'resque:workers', id],
        ['SET', `resque:worker:${id}:started`, new Date().toString()],
        ['HSET', 'resque:workers:heartbeat', id, heartbeat],
        payload ? ['SET', `resque:worker:${id}`, claim] : ['DEL', `resque:worker:${id}`],
      );
    },

    /** All that Resque leaves of a busy worker that it has pruned. */
    pruned(pod, datapoint, payload = job(datapoint)) {
      const failure = {
        failed_at: new Date().toISOString(),
        exception: 'Resque::PruneDeadWorkerDirtyExit',
        worker: workerId(pod),
        payload,
      };
      return redis.send(['RPUSH', 'resque:failed', JSON.stringify(failure)]);
    },

    enqueue: (...ids) => redis.send(...ids.map((id) => ['RPUSH', LIST, JSON.stringify(job(id))])),

    async waiting() {
      return [...(await redis.send(['LRANGE', LIST, '0', '-1'])).matchAll(/"args":\["(.*?)"\]/g)].map(([, id]) => id);
    },

    async costs() {
      const { items } = await api('GET', 'pods');
      return Object.fromEntries(items.map(({ metadata }) => [metadata.name, metadata.annotations?.[COST]]));
    },

    /** One run, with a shorter pause between its looks. */
    async recover(changes = {}) {
      const { hostname, port } = new URL(cluster.server);
      const env = {
        ...SHIPPED_ENV,
        PAUSE_SECONDS: '1',
        WEB_URL: web.url,
        QUEUE_URL: redis.url,
        REDIS_PASSWORD: PASSWORD,
        KUBERNETES_SERVICE_HOST: hostname,
        KUBERNETES_SERVICE_PORT: port,
        ACCOUNT_FOLDER: folder,
        REPORT_FILE: join(folder, `report-${randomUUID()}`),
        ...changes,
      };
      const script = join(ROOT, 'src/openstudio/recovery/scripts/main.rb');
      const { exitCode, stdout, stderr } = await run(tool('ruby'), [script], { env });
      if (stderr) throw new Error(stderr);
      return { exitCode, log: stdout, ...JSON.parse(readFileSync(env.REPORT_FILE, 'utf8')) };
    },
  };
}
