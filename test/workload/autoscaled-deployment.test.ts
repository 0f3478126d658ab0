import { ApiObject, Chart, JsonPatch, Testing } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { describe, expect, test } from 'vitest';
import { AutoscaledDeployment } from '../../src/index.js';
import { container, containerOf, containers, envOf, find, podOf, synthDeployment } from '../support/synth.js';

const autoscaling = { minReplicas: 2, maxReplicas: 20 };
const kinds = (objects) => objects.map(({ kind }) => kind);

describe('the count', () => {
  test.each([0, 1, 3])('a fixed %i is stated, with no autoscaler', (replicas) => {
    const objects = synthDeployment({ replicas });
    expect(kinds(objects)).toEqual(['Deployment']);
    expect(objects[0].spec.replicas).toBe(replicas);
  });

  test('an autoscaled one is absent, and the HPA targets the generated name', () => {
    const chart = new Chart(Testing.app(), 'chart', { namespace: 'team' });
    new AutoscaledDeployment(chart, 'b', { containers, autoscaling });
    const [deployment, hpa] = Testing.synth(chart);
    expect(deployment.spec).not.toHaveProperty('replicas');
    expect(hpa).toEqual({
      apiVersion: 'autoscaling/v2',
      kind: 'HorizontalPodAutoscaler',
      metadata: { name: deployment.metadata.name, namespace: 'team' },
      spec: {
        ...autoscaling,
        scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: deployment.metadata.name },
        metrics: [
          { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 80 } } },
        ],
      },
    });
  });

  test.each([
    ['added', { autoscaling }, JsonPatch.add('/spec/replicas', 2)],
    ['added as null', { autoscaling }, JsonPatch.add('/spec/replicas', null)],
    ['changed', { replicas: 3 }, JsonPatch.replace('/spec/replicas', 4)],
    ['removed', { replicas: 3 }, JsonPatch.remove('/spec/replicas')],
  ])('a count %s by a patch fails the synth', (_how, owner, patch) => {
    const chart = Testing.chart();
    ApiObject.of(new AutoscaledDeployment(chart, 'app', { containers, ...owner })).addJsonPatch(patch);
    expect(() => Testing.synth(chart)).toThrow(/a patch sets spec.replicas .* exactly one owner/);
  });

  test('other patches arrive whole, fields newer than the bindings included', () => {
    const chart = Testing.chart();
    const app = new AutoscaledDeployment(chart, 'app', { containers, autoscaling });
    const lifecycle = { preStop: { sleep: { seconds: 5 } } };
    ApiObject.of(app).addJsonPatch(JsonPatch.add('/spec/template/spec/containers/0/lifecycle', lifecycle));
    expect(containerOf(Testing.synth(chart)).lifecycle).toEqual(lifecycle);
  });
});

describe('autoscaling', () => {
  test('every kind of metric, and behavior, reach the HPA', () => {
    const behavior = { scaleDown: { stabilizationWindowSeconds: 0, selectPolicy: 'Disabled' } };
    const describedObject = { apiVersion: 'v1', kind: 'Service', name: 'front' };
    const selector = { matchLabels: { queue: 'a' } };
    const metrics = [
      { type: 'ContainerResource', name: 'cpu', container: 'app', target: { averageUtilization: 60 } },
      { type: 'Pods', name: 'jobs', target: { averageValue: 2 } },
      { type: 'External', name: 'depth', selector, target: { value: '1000' } },
      { type: 'Object', name: 'hits', describedObject, target: { averageValue: '0.5' } },
    ];
    const objects = synthDeployment({
      autoscaling: { ...autoscaling, memory: { averageValue: '1.5Gi' }, metrics, behavior },
    });
    const { spec } = find(objects, 'HorizontalPodAutoscaler');
    const average = (averageValue) => ({ type: 'AverageValue', averageValue });
    expect(spec.behavior).toEqual(behavior);
    expect(spec.metrics).toEqual([
      { type: 'Resource', resource: { name: 'memory', target: average('1536Mi') } },
      {
        type: 'ContainerResource',
        containerResource: { name: 'cpu', container: 'app', target: { type: 'Utilization', averageUtilization: 60 } },
      },
      { type: 'Pods', pods: { metric: { name: 'jobs' }, target: average('2') } },
      { type: 'External', external: { metric: { name: 'depth', selector }, target: { type: 'Value', value: '1k' } } },
      { type: 'Object', object: { metric: { name: 'hits' }, describedObject, target: average('500m') } },
    ]);
  });

  test('a limit stands in for a missing request', () => {
    const limited = [{ ...container, resources: { limits: { cpu: 1 } } }];
    expect(kinds(synthDeployment({ containers: limited, autoscaling }))).toContain('HorizontalPodAutoscaler');
  });

  test('KEDA replaces the HPA, claims its name, and gets an authentication for its secrets', () => {
    const secrets = { password: { name: 'redis', key: 'password' } };
    const triggers = [{ type: 'redis', metadata: { listName: 'jobs' }, secrets }];
    const objects = synthDeployment({
      autoscaling: { minReplicas: 0, maxReplicas: 5, keda: { triggers, cooldownPeriodSeconds: 0 } },
    });
    expect(kinds(objects)).toEqual(['Deployment', 'TriggerAuthentication', 'ScaledObject']);
    const [deployment, authentication, scaledObject] = objects;
    expect(deployment.spec).not.toHaveProperty('replicas');
    expect(authentication.spec.secretTargetRef).toEqual([{ parameter: 'password', name: 'redis', key: 'password' }]);
    expect(scaledObject.metadata.annotations).toEqual({ 'scaledobject.keda.sh/transfer-hpa-ownership': 'true' });
    expect(scaledObject.spec).toEqual({
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'app' },
      minReplicaCount: 0,
      maxReplicaCount: 5,
      cooldownPeriod: 0,
      advanced: { horizontalPodAutoscalerConfig: { name: 'app' } },
      triggers: [
        { type: 'redis', metadata: { listName: 'jobs' }, authenticationRef: { name: authentication.metadata.name } },
      ],
    });
  });
});

describe('rollout', () => {
  test.each([
    [undefined, { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%' } }],
    [
      { type: 'RollingUpdate', maxSurge: 0 },
      { type: 'RollingUpdate', rollingUpdate: { maxSurge: 0, maxUnavailable: '25%' } },
    ],
    [{ type: 'Recreate' }, { type: 'Recreate' }],
  ])('strategy %o is stated in full', (strategy, expected) => {
    expect(synthDeployment({ replicas: 1, strategy })[0].spec.strategy).toEqual(expected);
  });

  test("Replace=true joins the user's other sync options", () => {
    const annotations = { 'argocd.argoproj.io/sync-options': 'Prune=false' };
    const [{ metadata }] = synthDeployment({ replicas: 1, argoReplace: true, annotations });
    expect(metadata.annotations['argocd.argoproj.io/sync-options']).toBe('Prune=false,Replace=true');
  });

  test('a disruption budget selects the pods', () => {
    const objects = synthDeployment({ replicas: 3, selector: { app: 'x' }, disruptionBudget: { maxUnavailable: 1 } });
    expect(find(objects, 'PodDisruptionBudget').spec).toEqual({
      maxUnavailable: 1,
      selector: { matchLabels: { app: 'x' } },
    });
  });
});

describe('the pod', () => {
  test('holds nothing that was not asked for', () => {
    const bare = [{ name: 'app', image: 'app' }];
    expect(podOf(synthDeployment({ replicas: 1, containers: bare }))).toEqual({ containers: bare });
  });

  test('holds everything that was', () => {
    const full = {
      ...container,
      ports: [{ name: 'http', containerPort: 80 }],
      envFrom: [{ secretRef: { name: 'all' } }],
      volumeMounts: [{ name: 'scratch', mountPath: '/scratch' }],
      readinessProbe: { httpGet: { path: '/', port: 'http' }, successThreshold: 2 },
      livenessProbe: { tcpSocket: { port: 80 } },
      lifecycle: { preStop: { exec: { command: ['drain'] } } },
      securityContext: { runAsUser: 0, capabilities: { drop: ['ALL'] } },
    };
    const pod = {
      containers: [full],
      initContainers: [{ name: 'wait', image: 'busybox', command: ['true'] }],
      volumes: [{ name: 'scratch', emptyDir: { sizeLimit: '512Mi' } }],
      priorityClassName: 'high',
      nodeSelector: { disk: 'ssd' },
      tolerations: [{ key: 'spot', operator: 'Exists' }],
      topologySpreadConstraints: [{ maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'ScheduleAnyway' }],
      securityContext: { fsGroup: 0 },
      terminationGracePeriodSeconds: 0,
      automountServiceAccountToken: false,
    };
    const objects = synthDeployment({ ...pod, replicas: 1, imagePullSecrets: ['pull'] });
    expect(podOf(objects)).toEqual({ ...pod, imagePullSecrets: [{ name: 'pull' }] });
  });

  test('a variable is escaped only where the kubelet would rewrite it', () => {
    const env = {
      A: 'one',
      UNKNOWN: '$(X)',
      KNOWN: '$(A)',
      TWICE: 'a$$b',
      LINK: '$(DB_PORT)',
      ASKED: { expand: '$(A)' },
    };
    expect(envOf(synthDeployment({ replicas: 1, containers: [{ ...container, env }] }))).toEqual({
      A: 'one',
      UNKNOWN: '$(X)',
      KNOWN: '$$(A)',
      TWICE: 'a$$$$b',
      LINK: '$$(DB_PORT)',
      ASKED: '$(A)',
    });
  });

  test("cdk8s's own YAML writer quotes what kubectl would read as a number", () => {
    const app = Testing.app();
    const props = { replicas: 1, containers: [{ ...container, env: { A: '0o17' } }], podLabels: { '0X1F': '0B1' } };
    const chart = new Chart(app, 'chart');
    new AutoscaledDeployment(chart, 'app', props);
    expect(app.synthYaml()).toContain('value: "0o17"');
    expect(app.synthYaml()).toContain('"0X1F": "0B1"');
    expect(envOf(JSON.parse(JSON.stringify(chart.toJson())))).toEqual({ A: '0o17' });
  });
});

test('cdk8s-plus constructs lend it an account, and select it', () => {
  const chart = new Chart(Testing.app(), 'chart', { namespace: 'team' });
  const serviceAccount = new kplus.ServiceAccount(chart, 'account');
  const app = new AutoscaledDeployment(chart, 'app', {
    containers,
    replicas: 1,
    serviceAccount,
    selector: { app: 'x' },
  });
  new kplus.Service(chart, 'service', { selector: app, ports: [{ port: 80 }] });
  new kplus.NetworkPolicy(chart, 'policy', { selector: app, ingress: { rules: [{ peer: app }] } });

  const objects = Testing.synth(chart);
  const policy = find(objects, 'NetworkPolicy').spec;
  expect(podOf(objects).serviceAccountName).toBe(serviceAccount.name);
  expect(find(objects, 'Service').spec.selector).toEqual({ app: 'x' });
  expect(policy.podSelector).toEqual({ matchLabels: { app: 'x' } });
  expect(policy.ingress[0].from[0].podSelector).toEqual({ matchLabels: { app: 'x' } });
});
