import type { ApiObjectMetadata } from 'cdk8s';
import type { Construct } from 'constructs';
import { InputError } from '../manifests/input-error.js';
import { type Mapping, valueAt } from '../manifests/object.js';
import { Manifest } from './manifest.js';

/** Plain JSON, as cdk8s-plus's bindings drop every field newer than Kubernetes 1.28. */
interface DeploymentFields {
  readonly metadata: ApiObjectMetadata;
  readonly spec: Mapping & { readonly replicas?: number };
}

/** A Deployment that cannot be written once a patch has added, changed or removed its count. */
export class CountedDeployment extends Manifest {
  private readonly replicas: number | undefined;

  constructor(scope: Construct, id: string, props: DeploymentFields) {
    super(scope, id, { apiVersion: 'apps/v1', kind: 'Deployment', ...props });
    this.replicas = props.spec.replicas;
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
