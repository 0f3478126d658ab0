import { describe, expect, test } from 'vitest';
import { synthesize } from '../../src/openstudio/synthesize.js';
import { render } from '../support/render.js';
import { containerOf, find, namesOf, podOf } from '../support/synth.js';
import { warningsOf } from '../support/warnings.js';

const site = (props) => synthesize({ provider: 'on-premises', ...props });
const classesOfClaims = (objects) =>
  Object.fromEntries(
    namesOf(objects, 'PersistentVolumeClaim').map((name) => [
      name,
      find(objects, 'PersistentVolumeClaim', name).spec.storageClassName,
    ]),
  );
const loadBalancersOf = (objects) => objects.filter(({ spec }) => spec?.type === 'LoadBalancer');
const affinitiesOf = (objects) => namesOf(objects, 'Deployment').flatMap((name) => podOf(objects, name).affinity ?? []);

describe('on-premises', () => {
  test("takes its disks from the cluster's default class, and shares its volume across nodes", () => {
    const objects = site();
    expect(classesOfClaims(objects)).toStrictEqual({
      db: undefined,
      redis: undefined,
      'nfs-pvc-data': undefined,
      'nfs-pvc': 'nfs',
    });
    expect(namesOf(objects, 'StorageClass')).toEqual(['nfs']);
    expect(find(objects, 'PersistentVolumeClaim', 'nfs-pvc').spec.accessModes).toEqual(['ReadWriteMany']);
  });

  test('asks for no load balancer and no node label, as a cloud does', () => {
    const cloud = synthesize({ provider: 'openstack' });
    expect([loadBalancersOf(site()), affinitiesOf(site())]).toEqual([[], []]);
    expect([loadBalancersOf(cloud).length, affinitiesOf(cloud).length]).not.toContain(0);
  });

  test.each(['web', 'web-background', 'rserve', 'db', 'redis', 'worker'])('sizes %s as a cloud does', (name) => {
    expect(containerOf(site(), name)).toEqual(containerOf(synthesize({ provider: 'aws' }), name));
  });

  test('gives every disk the class that is named, and does not write that class', () => {
    const objects = site({ storageClass: { name: 'longhorn' } });
    expect(classesOfClaims(objects)).toEqual({
      db: 'longhorn',
      redis: 'longhorn',
      'nfs-pvc-data': 'longhorn',
      'nfs-pvc': 'nfs',
    });
    expect(namesOf(objects, 'StorageClass')).toEqual(['nfs']);
  });

  test.each([
    [{ storageClass: { provisioner: 'a.example.com' } }, /storageClass\.provisioner: .*give only the name/],
    [{ storageClass: { name: 'a', reclaimPolicy: 'Retain' } }, /storageClass\.reclaimPolicy: .*give only the name/],
    [{ storageClass: { name: 'nfs' } }, /storageClass\.name: got 'nfs', which is already in use/],
    [{ exposure: { type: 'internalLoadBalancer' } }, /exposure: .*'publicLoadBalancer' with your own network/],
  ])('refuses %j', (props, message) => {
    expect(() => site(props)).toThrow(message);
  });

  test("from Helm values, has none of the chart's cloud defaults unless they are stated", async () => {
    const flags = ['--set', 'provider.name=on-premises'];
    const { objects, stderr } = await render(flags);
    expect([loadBalancersOf(objects), affinitiesOf(objects)]).toEqual([[], []]);
    expect(classesOfClaims(objects)).toEqual({ 'nfs-pvc': 'nfs' });
    expect(stderr).toContain('there is no load balancer');
    expect(loadBalancersOf((await render([...flags, '--set', 'load_balancer.enabled=true'])).objects)).toHaveLength(1);
  });
});

describe('local', () => {
  const warningsFor = (props) =>
    warningsOf(() => synthesize({ provider: 'local', ...props })).filter((it) => `${it}`.includes('one computer'));

  test.each([
    [{ worker: { replicas: 40 } }, /40 workers.* 2 studies at once, and 2 datapoints.*'on-premises'/],
    [{ worker: { autoscaling: { minReplicas: 1, maxReplicas: 5 } } }, /5 workers/],
    [{ workerPools: { more: { replicas: 3 } } }, /5 workers/],
    [{ worker: { replicas: 40 }, datapointsInFlight: 40 }, /2 studies at once, and 40 datapoints/],
  ])('with %j says what it still limits', (props, message) => {
    expect(warningsFor(props)).toEqual([expect.stringMatching(message)]);
  });

  test.each([
    {},
    { worker: { replicas: 4 } },
    { worker: { replicas: 40 }, webBackground: { processes: 2 } },
    { worker: { replicas: 40 }, provider: 'on-premises' },
  ])('with %j says nothing', (props) => {
    expect(warningsFor(props)).toEqual([]);
  });
});
