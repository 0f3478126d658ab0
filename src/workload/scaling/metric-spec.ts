import type { k8s } from 'cdk8s-plus-28';
import type { ParsedMetric } from './metrics.js';

export function toMetricSpec(parsed: ParsedMetric): k8s.MetricSpecV2 {
  const { type, name } = parsed;
  const target = toTarget(parsed.target);
  if (type === 'Resource') return { type, resource: { name, target } };
  if (type === 'ContainerResource') return { type, containerResource: { name, container: parsed.container, target } };
  const source = { metric: { name, selector: parsed.selector }, target };
  if (type === 'Object') return { type, object: { ...source, describedObject: parsed.describedObject } };
  return type === 'Pods' ? { type, pods: source } : { type, external: source };
}

function toTarget(target: Omit<k8s.MetricTargetV2, 'type'>): k8s.MetricTargetV2 {
  if (target.averageUtilization !== undefined) return { type: 'Utilization', ...target };
  return { type: target.value === undefined ? 'AverageValue' : 'Value', ...target };
}
