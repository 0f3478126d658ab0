import { beforeAll, describe, expect, test } from 'vitest';
import { toYaml } from '../../src/manifests/write.js';
import { find } from '../support/synth.js';
import { eventually, useControlPlane } from './support/control-plane.js';
import { CLIENT_SIDE, FORCED, installationIn, SERVER_SIDE, withStatedCount } from './support/fleet.js';
import { HAS_ADMISSION_POLICIES } from './support/tools.js';

const autoscaled = { autoscaling: { minReplicas: 1, maxReplicas: 20 } };
const KEDA = 'system:serviceaccount:keda:keda-operator';
const as = (user) => [`--as=${user}`, '--as-group=system:masters'];
const scale = (count, ...flags) => ['scale', 'deployment/worker', `--replicas=${count}`, ...flags];
const patch = (replicas) => ['patch', 'deployment/worker', '-p', JSON.stringify({ spec: { replicas } })];

const FAILURES = {
  'a forced apply states a count beside the HPA': {
    worker: autoscaled,
    write: ({ kubectl, manifests }) =>
      kubectl(['apply', '-f', '-', ...FORCED], toYaml(withStatedCount(manifests(), 2))),
    disturbed: 2,
  },
  'a hook scales a fixed count': {
    worker: { replicas: 7 },
    write: ({ kubectl }) => kubectl(scale(1, ...as('system:serviceaccount:hooks:job'))),
    disturbed: 1,
  },
  'a hook patches a fixed count': { worker: { replicas: 7 }, write: ({ kubectl }) => kubectl(patch(1)), disturbed: 1 },
  'a controller enforces one replica': {
    worker: autoscaled,
    write: ({ kubectl }) => kubectl([...patch(1), ...as('operator')]),
    disturbed: 1,
  },
  'a null count is applied': {
    worker: autoscaled,
    write: ({ kubectl, manifests }) => kubectl(['apply', '-f', '-'], toYaml(withStatedCount(manifests(), null))),
    disturbed: 1,
  },
  'a script scales to 0, which switches the HPA off': {
    worker: autoscaled,
    write: ({ kubectl }) => kubectl(scale(0)),
    disturbed: 0,
  },
  'a replace leaves the count out': {
    worker: autoscaled,
    write: ({ kubectl, manifests }) =>
      kubectl(['replace', '-f', '-'], toYaml([find(manifests(), 'Deployment', 'worker')])),
    disturbed: 1,
  },
  'a controller writes back a stale count': {
    worker: autoscaled,
    async write({ kubectl }) {
      const live = JSON.parse((await kubectl(['get', 'deployment/worker', '-o', 'json'])).stdout);
      const stale = {
        ...live,
        metadata: { ...live.metadata, resourceVersion: undefined },
        spec: { ...live.spec, replicas: 4 },
      };
      return kubectl(['replace', '-f', '-', ...as('operator')], JSON.stringify(stale));
    },
    disturbed: 4,
  },
};

// The guard needs Kubernetes 1.30; a run against an older version, on request, leaves it aside.
describe.runIf(HAS_ADMISSION_POLICIES)('the replica guard', () => {
  const cluster = useControlPlane();
  let installed = 0;

  /** An installation with 7 workers, once its guard, if any, is in force. */
  async function install(worker, replicaGuard, flags = SERVER_SIDE) {
    const namespace = `guard-${++installed}`;
    const fleet = { ...installationIn(cluster, namespace, { worker, replicaGuard }), namespace };
    await cluster.apply(fleet.manifests(), flags);
    if (replicaGuard) {
      await eventually(async () =>
        expect((await fleet.kubectl(scale(9, '--dry-run=server'))).stderr).toContain('is owned by'),
      );
    }
    if (worker.autoscaling) await fleet.scaleTo(7);
    return fleet;
  }

  describe.each(Object.entries(FAILURES))('when %s', (_failure, { worker, write, disturbed }) => {
    test('the count is disturbed without the guard', async () => {
      const fleet = await install(worker);
      expect(await write(fleet)).toMatchObject({ exitCode: 0 });
      expect(await fleet.workers()).toBe(disturbed);
    });

    test('the guard refuses, and names the owner and the way out', async () => {
      const fleet = await install(worker, { mode: 'deny' });
      const { exitCode, stderr } = await write(fleet);
      expect(exitCode).toBe(1);
      expect(stderr).toContain(`worker is owned by its ${worker.autoscaling ? 'autoscaler' : 'manifest'}`);
      expect(stderr).toContain(`from 7 to ${disturbed}`);
      expect(stderr).toContain(`kubectl label namespace ${fleet.namespace} single-owner/guard=off`);
      expect(await fleet.workers()).toBe(7);
    });
  });

  test.each([
    ['server-side', FORCED],
    ['client-side', CLIENT_SIDE],
  ])('upgrades, a new fixed count and both switches pass %s', async (_mode, flags) => {
    const { manifests, workers, kubectl } = await install(autoscaled, { mode: 'deny' }, flags);
    await cluster.apply(manifests({ version: 'next' }), flags);
    expect(await workers()).toBe(7);

    for (const replicas of [3, 0, 5]) {
      await cluster.apply(manifests({ worker: { replicas } }), flags);
      await kubectl(['delete', 'hpa', 'worker-hpa', '--ignore-not-found']);
      await cluster.apply(manifests({ worker: { replicas } }), flags);
      expect(await workers()).toBe(replicas);
    }
    await cluster.apply(withStatedCount(manifests({ worker: { replicas: 5 } }), 6), flags);
    expect(await workers()).toBe(6);

    await cluster.apply(manifests({ worker: { autoscaling: { minReplicas: 8, maxReplicas: 20 } } }), flags);
    await expect.poll(workers).toBe(8);
  });

  describe('in deny mode', () => {
    let fleet;
    beforeAll(async () => {
      fleet = await install(autoscaled, { mode: 'deny', autoscalerUsers: ['eks:"scaler"'] });
    });

    test.each([KEDA, 'system:kube-controller-manager', 'eks:"scaler"'])('%s may scale', async (user) => {
      expect(await fleet.kubectl(scale(3, '--dry-run=server', ...as(user)))).toMatchObject({ exitCode: 0, stderr: '' });
    });

    test('a scaler may not touch a fixed count', async () => {
      const { stderr } = await fleet.kubectl(['scale', 'deployment/web', '--replicas=2', ...as(KEDA)]);
      expect(stderr).toContain('web is owned by its manifest');
    });

    test('other Deployments in the namespace are left alone', async () => {
      await fleet.kubectl(['create', 'deployment', 'other', '--image=other']);
      expect(await fleet.kubectl(['scale', 'deployment/other', '--replicas=2'])).toMatchObject({ exitCode: 0 });
    });

    test('the break-glass label opens it until removed, and anyone may then wake an HPA from 0', async () => {
      const label = (change) => cluster.kubectl(['label', 'namespace', fleet.namespace, `single-owner/guard${change}`]);
      await label('=off');
      await expect.poll(async () => (await fleet.kubectl(scale(0))).exitCode).toBe(0);
      await label('-');
      await expect.poll(async () => (await fleet.kubectl([...patch(2), '--dry-run=server'])).exitCode).toBe(1);
      expect(await fleet.kubectl(scale(2))).toMatchObject({ exitCode: 0 });
      expect(await fleet.kubectl(scale(3))).toMatchObject({ exitCode: 1 });
    });
  });

  test('warn mode lets the write through, with the message', async () => {
    const { kubectl, workers } = await install(autoscaled, { mode: 'warn' });
    expect((await kubectl(scale(2))).stderr).toMatch(/^Warning: .*owned by its autoscaler/);
    expect(await workers()).toBe(2);
  });
});
