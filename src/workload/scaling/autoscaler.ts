import type { ApiObject } from 'cdk8s';
import { k8s } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { ScaledObject, TriggerAuthentication } from '../../../imports/keda.sh.js';
import { Manifest } from '../manifest.js';
import { metricsOf, type ParsedAutoscaling } from './autoscaling.js';
import { toMetricSpec } from './metric-spec.js';

type Keda = NonNullable<ParsedAutoscaling['keda']>;

interface Target {
  readonly deployment: ApiObject;
  readonly namespace: string | undefined;
  readonly labels: Record<string, string> | undefined;
}

/** Adds the one object that owns the Deployment's count: an HPA, or a ScaledObject. */
export function addAutoscaler(scope: Construct, target: Target, autoscaling: ParsedAutoscaling): void {
  const { deployment, namespace, labels } = target;
  const { apiVersion, kind, name } = deployment;
  const { minReplicas, maxReplicas, behavior, keda, name: hpaName = name } = autoscaling;
  const scaleTargetRef = { apiVersion, kind, name };

  if (!keda) {
    const metrics = metricsOf(autoscaling).map(toMetricSpec);
    const spec = { scaleTargetRef, minReplicas, maxReplicas, metrics, behavior };
    const metadata = { name: hpaName, namespace, labels };
    new Manifest(scope, 'Autoscaler', k8s.KubeHorizontalPodAutoscalerV2.manifest({ metadata, spec }));
    return;
  }

  const triggers = keda.triggers.map(({ secrets, authenticationRef, ...trigger }, index) => ({
    ...trigger,
    authenticationRef: secrets
      ? addAuthentication(scope, target, `${name}-${trigger.name ?? index}`, secrets)
      : authenticationRef,
  }));
  const { scalingModifiers: modifiers } = keda;
  const annotations = {
    // With the same HPA name as the other mode, KEDA takes over a live HPA and so keeps its count.
    'scaledobject.keda.sh/transfer-hpa-ownership': 'true',
    ...(keda.pausedReplicas !== undefined && { 'autoscaling.keda.sh/paused-replicas': String(keda.pausedReplicas) }),
  };
  new Manifest(
    scope,
    'Autoscaler',
    ScaledObject.manifest({
      metadata: { name, namespace, labels, annotations },
      spec: {
        scaleTargetRef,
        minReplicaCount: minReplicas,
        maxReplicaCount: maxReplicas,
        pollingInterval: keda.pollingIntervalSeconds,
        cooldownPeriod: keda.cooldownPeriodSeconds,
        initialCooldownPeriod: keda.initialCooldownPeriodSeconds,
        fallback: keda.fallback,
        advanced: {
          horizontalPodAutoscalerConfig: { name: hpaName, behavior },
          scalingModifiers: modifiers && { formula: modifiers.formula, target: String(modifiers.target) },
        },
        triggers,
      },
    }),
  );
}

function addAuthentication(
  scope: Construct,
  { namespace, labels }: Target,
  name: string,
  secrets: NonNullable<Keda['triggers'][number]['secrets']>,
): { name: string } {
  const secretTargetRef = Object.entries(secrets).map(([parameter, reference]) => ({ parameter, ...reference }));
  const props = { metadata: { name, namespace, labels }, spec: { secretTargetRef } };
  new Manifest(scope, `Authentication-${name}`, TriggerAuthentication.manifest(props));
  return { name };
}
