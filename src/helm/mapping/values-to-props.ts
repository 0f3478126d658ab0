import type { Mapping } from '../../manifests/object.js';
import { DEFAULT_NAMESPACE, DEFAULT_RELEASE_NAME } from '../../openstudio/contract.js';
import { describeServer } from '../../openstudio/describe-server.js';
import type { OpenStudioServerProps } from '../../openstudio/server-props.js';
import { PropsError } from '../../props/validate.js';
import { checkCredentials } from '../credentials.js';
import { ChartValues } from '../values/chart-values.js';
import { reportUnmappedKeys } from '../values/unmapped-keys.js';
import { mapInstallation, type Release } from './map-installation.js';
import { mapNetwork } from './map-network.js';
import { mapWebScaling, mapWorkerScaling } from './map-scaling.js';
import { mapStorage } from './map-storage.js';
import { mapRedisClients, mapWorkloads } from './map-workloads.js';
import { PropsDraft } from './props-draft.js';

export interface MappedValues {
  readonly props: OpenStudioServerProps;
  /** Risky settings, which were kept. */
  readonly warnings: readonly string[];
  /** Supplied keys that had no effect, a line for each group. */
  readonly unmapped: readonly string[];
  /** What the chart would have installed unasked and we do not, and how older values were read. */
  readonly notes: readonly string[];
}

/**
 * The props that preserve what the Helm chart runs for these values, which sit on the 2026 chart's defaults.
 * No credential is among them. Values that cannot work throw an error that names each key.
 */
export function propsFromHelmValues(supplied: Mapping, release: Partial<Release> = {}): MappedValues {
  const { releaseName = DEFAULT_RELEASE_NAME, namespace = DEFAULT_NAMESPACE } = release;
  const values = new ChartValues(supplied);
  const draft = new PropsDraft(values);
  mapInstallation(draft, { releaseName, namespace });
  mapNetwork(draft);
  const maxWorkers = mapWorkerScaling(draft);
  mapWebScaling(draft);
  mapWorkloads(draft);
  mapRedisClients(draft, maxWorkers);
  mapStorage(draft);
  checkCredentials(values);
  const notes = [...missingAddOns(draft), ...values.notes];
  values.throwIfRefused();

  const { props } = draft;
  assertValid(props, draft);
  const restored = [...values.restoredKeys];
  if (restored.length > 0) {
    values.warn(restored.join(', '), "empty, but the chart cannot do without, so the chart's default is used");
  }
  return { props, warnings: values.warnings, unmapped: reportUnmappedKeys(values), notes };
}

function assertValid(props: unknown, draft: PropsDraft): asserts props is OpenStudioServerProps {
  try {
    describeServer('the values', props as OpenStudioServerProps);
  } catch (error) {
    if (!(error instanceof PropsError)) throw error;
    for (const { field, message } of error.problems) draft.values.refuse(draft.keyOf(field), message);
    draft.values.throwIfRefused();
  }
}

function missingAddOns({ values, props }: PropsDraft): string[] {
  const hasAutoscaler = values.isOn('clusterAutoscaler.enabled');
  if (hasAutoscaler) values.readKeys.delete('clusterAutoscaler.enabled');
  const addOns = [hasAutoscaler && 'cluster-autoscaler', props.provider === 'aws' && 'metrics-server'].filter(Boolean);
  if (addOns.length === 0) return [];
  return [`not rendered: ${addOns.join(', ')}; add-ons belong to the cluster, so use its own (docs/providers.md)`];
}
