import { expect, test } from 'vitest';
import { propsFromHelmValues } from '../../src/index.js';
import { render } from '../support/render.js';
import { containerOf, find } from '../support/synth.js';

const map = (values) => propsFromHelmValues({ provider: { name: 'aws' }, ...values }, { releaseName: 'study' });

test('the registry that the images name is rendered, with a node setting for that name', async () => {
  const { objects } = await render(['study', '--set', 'provider.name=aws,localRegistry.enabled=true']);
  expect(containerOf(objects, 'worker').image).toBe('study-local-registry:5000/nrel/openstudio-server:3.8.0-1');
  expect(containerOf(objects, 'study-local-registry').image).toBe('docker.io/library/registry:2');
  expect(find(objects, 'PersistentVolumeClaim', 'study-local-registry').spec).toEqual({
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: '10Gi' } },
    storageClassName: 'ssd',
  });
  const { containers, affinity } = find(objects, 'DaemonSet', 'containerd-registry-config').spec.template.spec;
  expect(containers[0].image).toBe('docker.io/calico/node:v3.29.3');
  expect(containers[0].command).toContain('study-local-registry:5000');
  expect(affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms).toEqual([
    { matchExpressions: [{ key: 'nodegroup', operator: 'In', values: ['web-group', 'worker-group'] }] },
  ]);
});

test('a hostname gets plain HTTP on the nodes, and no registry', () => {
  const { props } = map({ localRegistry: { hostname: '10.0.0.5', port: 30500 } });
  const url = 'http://10.0.0.5:30500';
  expect(props).toMatchObject({ imageMirror: '10.0.0.5:30500' });
  expect(props.nodeMirrors.mirrors).toEqual({ '10.0.0.5:30500': { url, fallback: url, skipVerify: true } });
  expect(props.registry).toBeUndefined();
});

test('without rewriting, the registry stands alone', () => {
  const service = { type: 'NodePort', nodePort: 30500 };
  const persistence = { enabled: false, size: '5Gi' };
  const { props, unmapped } = map({ localRegistry: { enabled: 'true', rewriteImages: false, service, persistence } });
  expect(props.registry).toEqual({ image: 'docker.io/library/registry:2', storage: false, nodePort: 30500 });
  expect([props.imageMirror, props.nodeMirrors, unmapped]).toEqual([undefined, undefined, []]);
});

test('extra mirrors keep their meaning', () => {
  const extraMirrors = [
    { host: 'a.example', server: 'https://a.example', mirror: 'http://10.0.0.5:30500', capabilities: ['pull'] },
    { host: 'docker.io', server: '', mirror: 'https://b.example', skip_verify: true, capabilities: [] },
  ];
  const { props } = map({ containerdRegistryConfig: { enabled: true, refreshIntervalSeconds: '60', extraMirrors } });
  expect(props.nodeMirrors.refreshSeconds).toBe(60);
  expect(props.nodeMirrors.mirrors).toEqual({
    'a.example': { url: 'http://10.0.0.5:30500', fallback: 'https://a.example', capabilities: ['pull'] },
    'docker.io': { url: 'https://b.example', skipVerify: true },
  });
});

test('the settings of parts that are off give nothing, and no note', () => {
  const { props, unmapped } = map({
    localRegistry: { enabled: false, image: 'registry:2', persistence: { size: '50Gi' }, port: 5000 },
    containerdRegistryConfig: { enabled: false, extraMirrors: [], prewarmImages: { enabled: true } },
  });
  expect([props.registry, props.nodeMirrors, unmapped]).toEqual([undefined, undefined, []]);
});

test.each([
  [{ localRegistry: { enable: true } }, 'did you mean localRegistry.enabled?'],
  [{ localRegistry: { enabled: true, config: { version: 0.1 } } }, 'not rendered: localRegistry.config'],
  [{ localRegistry: { enabled: true, service: { type: 'LoadBalancer' } } }, 'left inside the cluster'],
  [
    { containerdRegistryConfig: { enabled: true, prewarmImages: { enabled: true } } },
    'not rendered: containerdRegistryConfig.prewarmImages',
  ],
])('%j is reported', (values, report) => {
  const { unmapped, warnings } = map(values);
  expect([...unmapped, ...warnings].join('\n')).toContain(report);
});

test.each([
  [{ localRegistry: { enabled: true, persistence: { size: 'big' } } }, 'localRegistry.persistence.size: '],
  [{ containerdRegistryConfig: { enabled: true, extraMirrors: ['a.example'] } }, 'extraMirrors: expected a list'],
  [
    { containerdRegistryConfig: { enabled: true, extraMirrors: [{ host: 'a.example', mirror: 'b.example' }] } },
    /containerdRegistryConfig.extraMirrors.*a.example.*expected a URL/,
  ],
])('%j is refused by its key', (values, message) => {
  expect(() => map(values)).toThrow(message);
});
