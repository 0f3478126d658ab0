import { App, Chart } from 'cdk8s';
import { ServiceAccount } from 'cdk8s-plus-28';
import { AutoscaledDeployment } from '../../src/index.js';
import { containers } from '../support/synth.js';

/** A prop is tried with the first of these pairs that its construct takes. Add one for a new form of value. */
export const PAIRS = [
  ['sample-a', 'sample-b'],
  ['/sample-a', '/sample-b'],
  [37, 38],
  ['37Gi', '38Gi'],
  [3, 2],
  [30037, 30038],
  ['192.0.2.0/24', '198.51.100.0/24'],
];

const elsewhere = new Chart(new App(), 'elsewhere', { namespace: 'team' });
const accounts = ['a', 'b'].map((name) => ServiceAccount.fromServiceAccountName(elsewhere, name, name));
const guarded = ['c', 'd'].map((name) => [new AutoscaledDeployment(elsewhere, name, { containers, replicas: 1 })]);
const named = (...names) => names.map((name) => ({ name, emptyDir: {} }));
const onWork = { autoscaling: { minReplicas: 1, maxReplicas: 2, outstandingWork: true } };

/**
 * For a prop whose samples do not follow from its schema. A row's pattern is matched against the end of a path such
 * as `OpenStudioServer.worker.autoscaling.name`, and all rows that match apply.
 * - `values`: the values to try. The first also fills the prop where it is required.
 * - `beside`: props that it needs next to it, to be valid or to matter. They are there for all props within it too.
 * - `permits`: it only lets something else pass, so one of its values must be refused.
 * - `unused`: why it has no effect here.
 */
const EXCEPTIONS = [
  // A Deployment and its pod
  ['Deployment.(?!autoscaling)\\w+', { beside: { replicas: 1 } }],
  ['Deployment.serviceAccount', { values: accounts }],
  [
    'Deployment.autoscaling',
    { beside: { containers: ['filler', 'sample-a', 'sample-b'].map((name) => ({ ...containers[0], name })) } },
  ],
  ['Deployment.(containers|initContainers)', { beside: { volumes: named('filler', 'sample-a', 'sample-b') } }],
  ['Deployment.initContainers', { beside: { containers } }],
  ['(initContainers).(\\w+Probe|lifecycle)', { beside: { restartPolicy: 'Always' } }],
  ['emptyDir.medium', { values: ['Memory', 'HugePages'] }],
  ['tolerationSeconds', { beside: { effect: 'NoExecute' } }],
  ['autoscaling.minReplicas', { beside: { maxReplicas: 50 } }],
  ['ReplicaGuard.deployments', { values: guarded }],

  // An installation
  ['OpenStudio(Server|Web).provider', { values: ['aws', 'google', 'azure', 'openstack', 'local'] }],
  ['(Web|web|webBackground).(replicas|autoscaling)', { beside: { allowMultiplePods: true } }],
  ['allowMultiplePods', { permits: true, beside: { replicas: 2 } }],
  ['allowLowMemory', { permits: true, beside: { resources: { requests: { memory: '1Gi' } } } }],
  [
    'Web.nodeGroups.worker|Worker.nodeGroups.web|(Web|Worker).images.(?!server)\\w+',
    { unused: 'an installation shares these settings' },
  ],
  ['sharedStorage.accessModes', { values: [['ReadWriteMany'], ['ReadWriteMany', 'ReadWriteOnce']] }],
  ['OpenStudio.*(?<!sidecars|initContainers).volumeMounts', { beside: { volumes: named('filler') } }],
  ['Server.(registry|images)', { beside: { nodeMirrors: {} } }],
  ['Server.images', { beside: { registry: {} } }],
  ['cacheLoginSecretName', { beside: { cacheOf: 'docker.io' } }],
  ['mirrors.\\*.(url|fallback)', { values: ['https://a.example', 'https://b.example'] }],
  ['backup.schedule', { values: ['0 3 * * *', '0 4 * * *'] }],
  ['backup.timeZone', { values: ['UTC', 'America/Denver'] }],
  ['backup.repository', { values: ['gs:a:/', 'gs:b:/'] }],
  ['Server.images', { beside: { backup: { schedule: '@daily', repository: 'gs:a:/', secretName: 'a' } } }],
  ['external.host', { values: ['192.0.2.1', 'store.example'] }],
  ['webNetworkPolicy.(from|addressRanges)', { beside: { nodeRanges: ['203.0.113.0/24'] } }],
  ['webNetworkPolicy.(from|nodeRanges)', { beside: { addressRanges: ['203.0.113.0/24'] } }],
  ['nodeRanges', { values: [['192.0.2.0/24'], ['198.51.100.0/24']] }],
  ['Server.kedaNamespace', { beside: { worker: onWork } }],
  [
    'Server.monitoring',
    { beside: { webNetworkPolicy: { addressRanges: ['203.0.113.0/24'], nodeRanges: ['203.0.113.0/24'] } } },
  ],
  ['runbookUrl', { values: ['https://a.example', 'https://b.example'] }],
  ['Web.maxWorkers', { values: [20_000, 30_000] }],
];

const PATTERNS = EXCEPTIONS.map(([end, exception]) => [new RegExp(`(?:${end})$`), exception]);

export function exceptionFor(path) {
  const rows = PATTERNS.filter(([pattern]) => pattern.test(path)).map(([, exception]) => exception);
  return Object.assign({}, ...rows, { beside: Object.assign({}, ...rows.map(({ beside }) => beside)) });
}
