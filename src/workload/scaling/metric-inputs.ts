import type * as z from 'zod';
import { refuse } from '../../props/validate.js';
import type { container } from '../pod/container.js';
import { requested } from '../pod/resources.js';
import { isResource, metricsOf, type ParsedAutoscaling } from './autoscaling.js';

interface ResourceUse {
  readonly resource: string;
  readonly containerName?: string;
  readonly needsRequest: boolean;
}

function resourceUses(autoscaling: ParsedAutoscaling): ResourceUse[] {
  if (autoscaling.keda) {
    // KEDA's webhook wants a request whatever the target's type.
    return autoscaling.keda.triggers
      .filter(({ type }) => isResource(type))
      .map(({ type, metadata }) => ({ resource: type, containerName: metadata.containerName, needsRequest: true }));
  }
  return metricsOf(autoscaling)
    .filter((metric) => metric.type === 'Resource' || metric.type === 'ContainerResource')
    .map((metric) => ({
      resource: metric.name,
      containerName: 'container' in metric ? metric.container : undefined,
      needsRequest: metric.target.averageUtilization !== undefined,
    }));
}

export function mustBeRequested(resource: string): string {
  return `expected a request above 0, as the autoscaler measures ${resource} against it`;
}

/** The resources whose request the autoscaler needs. */
export function neededRequests(autoscaling: ParsedAutoscaling): string[] {
  return resourceUses(autoscaling).flatMap(({ resource, needsRequest }) => (needsRequest ? resource : []));
}

/** Refuses an autoscaler that could never compute its CPU or memory metric from these containers. */
export function checkMetricInputs(
  autoscaling: ParsedAutoscaling,
  containers: readonly z.output<typeof container>[],
  context: z.RefinementCtx,
): void {
  const names = containers.map(({ name }) => name);
  for (const { resource, containerName, needsRequest } of resourceUses(autoscaling)) {
    if (containerName !== undefined && !names.includes(containerName)) {
      refuse(context, ['autoscaling'], `which measures container '${containerName}'; expected ${names.join(' or ')}`);
    }
    if (!needsRequest) continue;
    for (const [index, { name, resources }] of containers.entries()) {
      const isMeasured = name === (containerName ?? name);
      if (isMeasured && (requested(resources, resource)?.value ?? '0') === '0') {
        const path = ['containers', index, 'resources', 'requests', resource];
        refuse(context, path, mustBeRequested(resource));
      }
    }
  }
}
