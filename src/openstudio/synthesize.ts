import { App, Chart } from 'cdk8s';
import { inApplyOrder } from '../kubernetes/apply-order.js';
import type { KubeObject } from '../manifests/object.js';
import { toYaml } from '../manifests/write.js';
import { checkedObjects } from '../workload/rule-validation.js';
import { OpenStudioServer } from './server.js';
import type { OpenStudioServerProps } from './server-props.js';

export const MANIFESTS_FILE = 'openstudio-server.k8s.yaml';
export const KUSTOMIZATION_FILE = 'kustomization.yaml';

/** One installation's objects, in apply order. It gets an App of its own, as cdk8s is quadratic in an App's charts. */
export function synthesize(props: OpenStudioServerProps, name = 'server'): KubeObject[] {
  const app = new App();
  new OpenStudioServer(new Chart(app, name), name, props);
  return inApplyOrder(checkedObjects(app));
}

/** The files of a folder that kubectl, Argo CD and Flux all read, by name. */
export function gitOpsFiles(objects: readonly KubeObject[]): Record<string, string> {
  const kustomization = {
    apiVersion: 'kustomize.config.k8s.io/v1beta1',
    kind: 'Kustomization',
    resources: [MANIFESTS_FILE],
  };
  return { [MANIFESTS_FILE]: toYaml(objects), [KUSTOMIZATION_FILE]: toYaml([kustomization]) };
}
