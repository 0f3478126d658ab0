import { k8s } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { InputError } from '../manifests/input-error.js';
import { type Mapping, valueAt } from '../manifests/object.js';
import { Manifest } from './manifest.js';

/** A Deployment that cannot be written once a patch has added, changed or removed its count. */
export class CountedDeployment extends Manifest {
  private readonly replicas: number | undefined;

  constructor(scope: Construct, id: string, props: k8s.KubeDeploymentProps) {
    super(scope, id, k8s.KubeDeployment.manifest(props));
    this.replicas = props.spec?.replicas;
  }

  override toJson(): Mapping {
    const json = super.toJson();
    const patched = valueAt(json, 'spec', 'replicas');
    if (patched === this.replicas) return json;
    const owner = this.replicas === undefined ? 'its autoscaler' : `the prop replicas: ${this.replicas}`;
    throw new InputError(
      `${this.node.path}: a patch sets spec.replicas to ${JSON.stringify(patched) ?? 'nothing'}, but ${owner} owns ` +
        'the count, and a count has exactly one owner; remove the patch, and change replicas or autoscaling in the props',
    );
  }
}
