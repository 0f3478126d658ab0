import { valueAt } from '../../manifests/object.js';
import { isCloud } from '../../openstudio/model/providers.js';
import { mapImages } from './map-images.js';
import { mapRegistry, rewrittenHost } from './map-registry.js';
import type { PropsDraft } from './props-draft.js';

export interface Release {
  readonly releaseName: string;
  readonly namespace: string;
}

const NODE_GROUP_KEYS = { labelKey: 'label_key', web: 'web_value', worker: 'worker_value', mode: 'affinity_mode' };

export function mapInstallation(draft: PropsDraft, { releaseName, namespace }: Release): void {
  const { values } = draft;
  // A variant of the chart has moved the key, and lets the new one win.
  const key = ['global.provider.name', 'provider.name'].filter((it) => values.optional(it) !== undefined)[0];
  const provider = draft.optional('provider', key ?? 'provider.name', (name) =>
    typeof name === 'string' ? name.trim().toLowerCase() : name,
  );
  if (provider === undefined) {
    values.refuse(
      'provider.name',
      'got nothing, expected aws, google, azure, openstack or on-premises; add --set provider.name=aws, say',
    );
  }
  draft.set('releaseName', releaseName, 'the release name');
  draft.set('namespace', namespace, '--namespace');
  if (namespace === 'default') draft.set('createNamespace', false);
  // The chart has no such key: it looks its classes up at install time, which plain manifests cannot.
  draft.optional('clusterResources', 'clusterResources');
  draft.optional('replicaGuard', 'replicaGuard');
  draft.optional('additions', 'additions');

  mapMirror(draft, releaseName);
  mapImages(draft);
  mapNodeGroups(draft);
  mapRegistry(draft, releaseName);
}

function mapMirror(draft: PropsDraft, releaseName: string): void {
  const { values } = draft;
  const [registry, prefix] = ['registry', 'repositoryPrefix'].map((key) => values.optional(`global.images.${key}`));
  const host = rewrittenHost(draft, releaseName);
  if (host !== undefined) {
    draft.set('imageMirror', host, 'localRegistry.hostname');
  } else if (registry !== undefined && prefix !== undefined) {
    draft.set('imageMirror', `${String(registry).replace(/\/$/, '')}/${prefix}`, 'global.images');
  } else if (registry !== undefined || prefix !== undefined) {
    values.warn('global.images', 'has no effect unless both registry and repositoryPrefix are set, as in the chart');
  }
}

function mapNodeGroups(draft: PropsDraft): void {
  const { values } = draft;
  const isSupplied = values.isSupplied('node_group');
  const usesAnyNode = !isCloud(draft.props.provider) || values.chart === 2023;
  if (valueAt(values.supplied, 'node_group') === null || (usesAnyNode && !isSupplied)) {
    values.readKeys.add('node_group');
    return;
  }
  for (const [prop, key] of Object.entries(NODE_GROUP_KEYS)) draft.text(`nodeGroups.${prop}`, `node_group.${key}`);
}
