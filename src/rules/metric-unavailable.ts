import { type ResourceMetric, resourceMetricsOf, SCALED_OBJECT } from '../kubernetes/autoscaler.js';
import { parseQuantity } from '../kubernetes/quantity.js';
import { describe, type Resource } from '../kubernetes/resource.js';
import { podSpecOf, podTemplateOf, runningContainersOf } from '../kubernetes/workload.js';
import { listAt, mappingAt, stringAt, valueAt } from '../manifests/object.js';
import type { Inventory } from './engine/inventory.js';
import type { Problem, Rule } from './engine/rule.js';

export const metricUnavailable: Rule = function* (inventory) {
  for (const [workload, autoscalers] of inventory.autoscaled) {
    const on = inventory.templateHolder(workload);
    // A patch of an object outside the input has only some of its fields.
    if (runningContainersOf(on).length === 0 || on.kustomized?.isPatch) continue;
    for (const autoscaler of autoscalers) {
      for (const metric of resourceMetricsOf(autoscaler)) {
        // KEDA's webhook wants a request whatever the target's type.
        const needsRequest = metric.isUtilization || autoscaler.type === SCALED_OBJECT;
        const problem = notMeasured(on, metric) ?? (needsRequest ? notRequested(inventory, on, metric) : undefined);
        if (!problem) continue;
        const message = `${problem.message}, so ${describe(autoscaler)} cannot compute its metric, and will not scale on it`;
        yield { ...problem, on, field: ['spec', 'template', 'spec', 'containers'], involving: [autoscaler], message };
      }
    }
  }
};

function measuredContainers(workload: Resource, { container }: ResourceMetric): unknown[] {
  return runningContainersOf(workload).filter((running) => !container || stringAt(running, 'name') === container);
}

function notMeasured(workload: Resource, metric: ResourceMetric): Problem | undefined {
  if (metric.resource !== 'cpu' && metric.resource !== 'memory') {
    return {
      message: `the metrics API has no '${metric.resource}'`,
      remedy: 'measure cpu or memory, or a custom metric',
    };
  }
  if (measuredContainers(workload, metric).length > 0) return undefined;
  const metadata = ['labels', 'annotations'].map((field) => mappingAt(podTemplateOf(workload), 'metadata', field));
  const mayBeInjected = metadata.flatMap(Object.keys).some((key) => key.includes('inject'));
  return {
    severity: mayBeInjected ? 'warning' : 'error',
    message: `the pods have no running container named ${metric.container}`,
    remedy: "name one of the pods' containers in the metric",
  };
}

function notRequested(inventory: Inventory, workload: Resource, metric: ResourceMetric): Problem | undefined {
  const { resource, container } = metric;
  const remedy = `set resources.requests.${resource} above 0 on every measured container, sidecars included`;
  if (!container && requestOf(podSpecOf(workload), resource) != null) return undefined;

  const byDefault = defaultRequest(inventory, workload, resource);
  const requests = measuredContainers(workload, metric).map((measured) => ({
    name: stringAt(measured, 'name'),
    amount: requestOf(measured, resource) ?? byDefault,
  }));
  const lacking = requests.filter(({ amount }) => amount == null).map(({ name }) => name);
  if (lacking.length > 0)
    return { message: `there is no ${resource} request on container ${lacking.join(', ')}`, remedy };
  const isZero = requests.every(({ amount }) => parseQuantity(amount)?.nanos === 0n);
  return isZero ? { message: `the ${resource} request is 0`, remedy } : undefined;
}

/** A missing request is taken from the limit. */
function requestOf(owner: unknown, resource: string): unknown {
  return valueAt(owner, 'resources', 'requests', resource) ?? valueAt(owner, 'resources', 'limits', resource);
}

/** The server fills a LimitRange's defaultRequest from its default, its max or its min, in that order. */
function defaultRequest(inventory: Inventory, workload: Resource, resource: string): unknown {
  return inventory
    .neighbours('/LimitRange', workload)
    .flatMap(({ object }) => listAt(object, 'spec', 'limits'))
    .filter((limit) => stringAt(limit, 'type') === 'Container')
    .flatMap((limit) => ['defaultRequest', 'default', 'max', 'min'].map((field) => valueAt(limit, field, resource)))
    .find((amount) => amount != null);
}
