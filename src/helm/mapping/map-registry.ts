import { isMapping, valueAt } from '../../manifests/object.js';
import { isCloud } from '../../openstudio/model/providers.js';
import { fullImageName, REGISTRY_PORT, registryNames } from '../../openstudio/registry/addresses.js';
import { asNumber, asText, type ChartValues } from '../values/chart-values.js';
import { mapResources } from './map-resources.js';
import type { PropsDraft } from './props-draft.js';

const REGISTRY = 'localRegistry';
const NODES = 'containerdRegistryConfig';
const SAME_NAMES = ['imagePullPolicy', 'nodeSelector', 'tolerations', 'affinity', 'annotations', 'podAnnotations'];

/** The settings of a part that is off. They are named one by one, so that a misspelt flag is still reported. */
function skip(values: ChartValues, section: string, keys: readonly string[]): void {
  for (const key of keys) values.readKeys.add(`${section}.${key}`);
}

/** These flags are on only when they are true, in quotes or not. */
const isTrue = (values: ChartValues, key: string) => asText(values.optional(key)) === 'true';

/** The host that the chart puts before every image, if any. */
export function rewrittenHost({ values }: PropsDraft, releaseName: string): string | undefined {
  const own = isTrue(values, `${REGISTRY}.enabled`) ? registryNames({ releaseName }, {}).name : undefined;
  const host = values.optional(`${REGISTRY}.hostname`) ?? own;
  if (!isTrue(values, `${REGISTRY}.rewriteImages`) || host === undefined) return undefined;
  return `${host}:${values.required(`${REGISTRY}.port`)}`;
}

export function mapRegistry(draft: PropsDraft, releaseName: string): void {
  const { values } = draft;
  if (isTrue(values, `${REGISTRY}.enabled`)) mapLocalRegistry(draft);
  else skip(values, REGISTRY, [...SAME_NAMES, 'image', 'resources', 'persistence', 'service', 'port']);

  // The chart turns its node setting on with the rewriting, whatever that setting's own flag says.
  const host = rewrittenHost(draft, releaseName);
  if (isTrue(values, `${NODES}.enabled`) || host !== undefined) mapNodeMirrors(draft, releaseName, host);
  else skip(values, NODES, ['image', 'resources', 'refreshIntervalSeconds', 'extraMirrors', 'prewarmImages']);
}

/** The chart never rewrites these two images, and a whole name keeps `imageMirror` from doing so. */
function mapImage(draft: PropsDraft, prop: string, key: string): void {
  const image = draft.values.required(key);
  draft.set(prop, typeof image === 'string' ? fullImageName(image) : image, key);
}

function mapLocalRegistry(draft: PropsDraft): void {
  const { values } = draft;
  mapImage(draft, 'registry.image', `${REGISTRY}.image`);
  mapResources(draft, 'registry', REGISTRY);
  for (const key of SAME_NAMES) draft.optional(`registry.${key}`, `${REGISTRY}.${key}`);
  mapDisk(draft, 'registry.storage', `${REGISTRY}.persistence`);

  const service = `${REGISTRY}.service`;
  const type = values.optional(`${service}.type`) ?? 'ClusterIP';
  values.readKeys.add(`${service}.nodePort`);
  const nodePort = type === 'NodePort' && draft.optional('registry.nodePort', `${service}.nodePort`, asNumber);
  if (type !== 'ClusterIP' && !nodePort) {
    values.warn(`${service}.type`, 'the registry is left inside the cluster; to open it, give NodePort and a nodePort');
  }
  if (asNumber(values.optional(`${service}.port`) ?? REGISTRY_PORT) !== REGISTRY_PORT) {
    values.warn(`${service}.port`, `the registry listens on ${REGISTRY_PORT}, and so does its Service now`);
  }
}

function mapDisk(draft: PropsDraft, prop: string, section: string): void {
  const { values } = draft;
  if (!values.isOn(`${section}.enabled`)) {
    draft.set(prop, false);
    values.readKeys.add(section);
    return;
  }
  draft.text(`${prop}.size`, `${section}.size`);
  draft.optional(`${prop}.accessModes`, `${section}.accessMode`, (mode) => mode && [mode]);
  const classKey = `${section}.storageClass`;
  // The chart's default class is one that only a cloud provides.
  const isDefault = !isCloud(draft.props.provider) && !values.isSupplied(classKey);
  draft.optional(`${prop}.storageClassName`, classKey, (name) => (isDefault ? null : (asText(name) ?? null)));
}

function mapNodeMirrors(draft: PropsDraft, releaseName: string, host: string | undefined): void {
  const { values } = draft;
  mapImage(draft, 'nodeMirrors.image', `${NODES}.image`);
  mapResources(draft, 'nodeMirrors', NODES);
  draft.number('nodeMirrors.refreshSeconds', `${NODES}.refreshIntervalSeconds`);
  draft.set('nodeMirrors.priorityClassName', 'system-node-critical');
  keepToNodeGroups(draft);

  const url = `http://${host}`;
  const isOwnRegistry = draft.props.registry && registryNames({ releaseName }, {}).matches(host ?? '');
  const mirrors = new Map(
    host === undefined || isOwnRegistry ? [] : [[host, { url, fallback: url, skipVerify: true }]],
  );
  const all = Object.fromEntries([...mirrors, ...extraMirrors(values)]);
  if (Object.keys(all).length > 0) draft.set('nodeMirrors.mirrors', all, `${NODES}.extraMirrors`);

  if (isTrue(values, `${NODES}.prewarmImages.enabled`)) values.readKeys.delete(`${NODES}.prewarmImages.enabled`);
  else values.readKeys.add(`${NODES}.prewarmImages`);
}

/** The chart writes only to the nodes of its two groups, and a migration should not widen that. */
function keepToNodeGroups(draft: PropsDraft): void {
  const groups = draft.props.nodeGroups;
  if (!isMapping(groups)) return;
  const matchExpressions = [{ key: groups.labelKey, operator: 'In', values: [groups.web, groups.worker] }];
  const required = { nodeSelectorTerms: [{ matchExpressions }] };
  draft.set('nodeMirrors.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution', required, 'node_group');
}

function extraMirrors(values: ChartValues): [string, unknown][] {
  const key = `${NODES}.extraMirrors`;
  const list = values.optional(key) ?? [];
  if (!Array.isArray(list) || !list.every((item) => valueAt(item, 'host') && valueAt(item, 'mirror'))) {
    values.refuse(key, 'expected a list, with host and mirror in each item');
    return [];
  }
  return list.map(({ host, mirror, server, capabilities, skip_verify, ...unknown }) => {
    for (const name of Object.keys(unknown)) values.warn(key, `${name} is unknown, and so ignored, as by the chart`);
    const stated = { url: mirror, fallback: server, capabilities, skipVerify: Boolean(skip_verify) };
    // As in the chart, an empty value means the default.
    return [host, Object.fromEntries(Object.entries(stated).filter(([, value]) => value && value.length !== 0))];
  });
}
