import { ApiObject, type ApiObjectProps, JsonPatch } from 'cdk8s';
import type { Construct } from 'constructs';
import type { Mapping } from '../manifests/object.js';
import { withSafeQuoting } from '../manifests/safe-quoting.js';

/**
 * An API object made from `k8s.Kube*.manifest(...)`. Unlike those classes it takes JSON patches on plain
 * Kubernetes JSON, dropping nothing, and its strings survive cdk8s's YAML writer, which leaves `0o17` bare.
 */
export class Manifest extends ApiObject {
  override toJson(): Mapping {
    const json: Mapping = super.toJson();
    // The yaml package calls toJSON with no argument; JSON.stringify passes a key.
    const toJSON = (key?: string) => (key === undefined ? withSafeQuoting(json) : { ...json });
    return Object.defineProperty(json, 'toJSON', { value: toJSON });
  }
}

/** For kinds that have no namespace, on which cdk8s would put the chart's. */
export class ClusterManifest extends Manifest {
  constructor(scope: Construct, id: string, props: ApiObjectProps) {
    super(scope, id, props);
    if (this.chart.namespace !== undefined) this.addJsonPatch(JsonPatch.remove('/metadata/namespace'));
  }
}
