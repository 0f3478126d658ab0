import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Mapping } from '../src/manifests/object.js';
import { toYaml } from '../src/manifests/write.js';
import type { Task } from './measure.js';
import { checkFile } from './tasks.js';

// Inputs in which thousands of objects share one thing, so that a rule could compare each with all the others.

const COUNT = 2000;
const RBAC = 'rbac.authorization.k8s.io';

type Member = (name: string, namespace: string) => Mapping[];

function object(apiVersion: string, kind: string, name: string, namespace: string, fields: Mapping): Mapping {
  return { apiVersion, kind, metadata: { name, namespace }, ...fields };
}

const autoscaled: Member = (name, namespace) => {
  const containers = [{ name: 'app', image: 'example/app:1', resources: { requests: { cpu: '100m' } } }];
  const template = { metadata: { labels: { app: name, tier: 'worker' } }, spec: { containers } };
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name };
  return [
    object('apps/v1', 'Deployment', name, namespace, { spec: { selector: { matchLabels: { app: name } }, template } }),
    object('autoscaling/v2', 'HorizontalPodAutoscaler', name, namespace, { spec: { scaleTargetRef, maxReplicas: 9 } }),
  ];
};

/** None resets the count, so none ends the search. */
const application: Member = (name, namespace) => {
  const spec = {
    destination: { namespace },
    syncPolicy: { syncOptions: ['Replace=true', 'RespectIgnoreDifferences=true'] },
    ignoreDifferences: [{ group: 'apps', kind: 'Deployment', jsonPointers: ['/spec/replicas'] }],
  };
  return [object('argoproj.io/v1alpha1', 'Application', name, 'argocd', { spec })];
};

const budget: Member = (name, namespace) => {
  const spec = { maxUnavailable: 1, selector: { matchLabels: { tier: 'worker' } } };
  return [object('policy/v1', 'PodDisruptionBudget', name, namespace, { spec })];
};

/** No role grants a right to a count, so none ends the search. */
const boundJob: Member = (name, namespace) => {
  const containers = [{ name: 'hook', image: 'example/hook:1', command: ['/hook'] }];
  return [
    object('batch/v1', 'Job', name, namespace, {
      spec: { template: { spec: { serviceAccountName: 'hook', containers } } },
    }),
    object(`${RBAC}/v1`, 'Role', name, namespace, {
      rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['patch'] }],
    }),
    object(`${RBAC}/v1`, 'RoleBinding', name, namespace, {
      roleRef: { apiGroup: RBAC, kind: 'Role', name },
      subjects: [{ kind: 'ServiceAccount', name: 'hook', namespace }],
    }),
  ];
};

const CROWDS = {
  '2,000 Applications with Replace in one namespace': application,
  '2,000 budgets with one selector': budget,
  '2,000 Jobs and RoleBindings on one account': boundJob,
};

/** For each crowd, `check` on it, and on a plain input of its size: the same objects, in a namespace for each member. */
export function* crowds(folder: string): Generator<{ title: string; crowded: Task; plain: Task }> {
  for (const [title, member] of Object.entries(CROWDS)) {
    const task = (file: string, namespaceOf: (name: string) => string) => {
      const names = Array.from({ length: COUNT }, (_, index) => `study-${1000 + index}`);
      const objects = names.flatMap((name) => [autoscaled, member].flatMap((make) => make(name, namespaceOf(name))));
      writeFileSync(join(folder, file), toYaml(objects));
      return checkFile(join(folder, file));
    };
    yield {
      title,
      crowded: { ...task('crowded.yaml', () => 'study-0000'), mayFind: true },
      plain: task('plain.yaml', (name) => name),
    };
  }
}
