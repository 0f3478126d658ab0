import { isMapping } from '../../manifests/object.js';
import { isCloud } from '../../openstudio/model/providers.js';
import { asText } from '../values/chart-values.js';
import { mapResources } from './map-resources.js';
import type { PropsDraft } from './props-draft.js';

export const NFS = 'nfs-server-provisioner';

export function mapStorage(draft: PropsDraft): void {
  const { values } = draft;
  mapClaim(draft, 'database.storage', 'db.persistence', 'db.name');
  mapClaim(draft, 'queue.storage', 'redis.persistence', 'redis.name');

  draft.set('sharedStorage.type', 'nfs');
  draft.text('sharedStorage.claimName', 'nfs_pvc.name');
  draft.text('sharedStorage.size', 'nfs_pvc.storage');
  draft.text('sharedStorage.accessModes', 'nfs_pvc.accessModes');
  draft.optional('sharedStorage.storageClassName', `${NFS}.storageClass.name`, asText);
  draft.optional('sharedStorage.mountOptions', `${NFS}.storageClass.mountOptions`, (options) => options ?? []);
  mapClaim(draft, 'sharedStorage.disk', `${NFS}.persistence`, `${NFS}.persistence.name`);
  if (!values.required(`${NFS}.persistence.enabled`)) {
    values.refuse(
      `${NFS}.persistence.enabled`,
      'got false, expected true: without a disk, a restart loses every result',
    );
  }
  mapNfsServer(draft, 'sharedStorage.server');
}

function mapClaim(draft: PropsDraft, prop: string, section: string, nameKey: string): void {
  draft.text(`${prop}.claimName`, nameKey);
  draft.text(`${prop}.size`, `${section}.size`);
  draft.text(`${prop}.accessModes`, `${section}.accessModes`);
  const classKey = `${section}.storageClass`;
  // The chart's default class is one that only a cloud provides.
  const isDefault = !isCloud(draft.props.provider) && !draft.values.isSupplied(classKey);
  draft.optional(`${prop}.storageClassName`, classKey, (name) => (isDefault ? null : (asText(name) ?? null)));
}

function mapNfsServer(draft: PropsDraft, prop: string): void {
  const { values } = draft;
  const image = ['repository', 'tag'].map((part) => values.required(`${NFS}.image.${part}`)).join(':');
  const isChosen = ['repository', 'tag'].some((part) => values.isSupplied(`${NFS}.image.${part}`));
  if (isChosen) draft.set(`${prop}.image`, image, `${NFS}.image`);
  else if (draft.props.imageMirror) {
    values.warn(
      `${NFS}.image.repository`,
      'the NFS image now comes from your mirror too; copy it there, or set this key',
    );
  }
  draft.optional(`${prop}.imagePullPolicy`, `${NFS}.image.pullPolicy`);
  draft.optional(`${prop}.name`, `${NFS}.fullnameOverride`, asText);
  for (const field of ['affinity', 'tolerations', 'nodeSelector', 'priorityClassName']) {
    draft.optional(`${prop}.${field}`, `${NFS}.${field}`);
  }
  mapResources(draft, prop, NFS);
  mapNfsArguments(draft, `${prop}.extraArgs`);
}

/** The subchart takes a mapping, and writes `-name=value` for each entry, in order of name. */
function mapNfsArguments(draft: PropsDraft, prop: string): void {
  const key = `${NFS}.extraArgs`;
  const flags = draft.values.optional(key) ?? {};
  const entries = Object.entries(flags).sort(([a], [b]) => (a < b ? -1 : 1));
  if (entries.length === 0 && typeof flags === 'object') return;
  if (!isMapping(flags) || entries.some(([, value]) => typeof value === 'object')) {
    draft.values.refuse(key, 'expected a value for each flag, such as device-based-fsids: false');
  } else {
    draft.set(
      prop,
      entries.map(([name, value]) => `-${name}=${value}`),
      key,
    );
  }
}
