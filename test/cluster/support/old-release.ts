import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { runCli } from '../../support/cli.js';
import { outputOf } from '../../support/run.js';
import { scratchFolder } from '../../support/scratch.js';
import { raiseCount } from './fleet.js';

const CHART = join(import.meta.dirname, '../fixtures/old-chart');
export const RELEASE = 'study';
export const SECRETS = { mongo: 'mongoPw1', redis: 'redisPw2', key: 'railsKey3' };

const VALUES = `
provider: {name: aws}
db: {password: ${SECRETS.mongo}}
redis: {password: ${SECRETS.redis}}
web: {secret_key_value: ${SECRETS.key}}
worker_hpa: {maxReplicas: 40}
`;

const OUTSIDE_THE_NAMESPACE = [
  'storageclass/ssd',
  'storageclass/nfs',
  'priorityclass/high-priority',
  'priorityclass/low-priority',
  'clusterrolebinding/fabric8-rbac',
  `clusterrole/${RELEASE}-nfs-server-provisioner`,
  `clusterrolebinding/${RELEASE}-nfs-server-provisioner`,
  'deployment/cluster-autoscaler',
];

/** The stand-in chart, installed with `helm` or `helm3` and scaled to 17, and our manifests for its values. */
export async function oldRelease(cluster, { helm: program, year }) {
  const namespace = `old-${randomUUID().slice(0, 8)}`;
  const folder = scratchFolder({ 'values.yaml': VALUES });
  const values = ['-n', namespace, '-f', join(folder, 'values.yaml')];
  const helm = (...args) => cluster.run(program, [...args, '-n', namespace]);
  const hpa = year === 2023 ? 'worker' : 'worker-hpa';
  onTestFinished(async () => {
    await cluster.kubectl(['delete', '--ignore-not-found', '-n', 'kube-system', ...OUTSIDE_THE_NAMESPACE]);
    await cluster.kubectl(['delete', 'namespace', namespace, '--wait=false']);
  });

  await outputOf(helm('install', RELEASE, CHART, ...values, '--create-namespace', '--set', `year=${year}`));
  const scaleTo = (count) => raiseCount(cluster, { namespace, hpa, count });
  await scaleTo(17);
  await cluster.kubectl(['create', '-f', '-'], await outputOf(runCli(['credentials', ...values])));

  return {
    namespace,
    helm,
    scaleTo,
    workers: () => cluster.replicas('worker', namespace),
    upgradeOldChart: (...flags) => helm('upgrade', RELEASE, CHART, ...values, '--set', `year=${year}`, ...flags),

    /** Renders into a folder, and returns its path. */
    async render(format, ...flags) {
      const out = join(folder, randomUUID());
      await outputOf(runCli(['render', RELEASE, ...values, '--format', format, '--out', out, ...flags]));
      return out;
    },
  };
}
