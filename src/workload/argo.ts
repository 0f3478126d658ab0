import { SYNC_OPTIONS } from '../rules/replace-resets-replicas.js';

type Annotations = Readonly<Record<string, string>>;

/** Argo CD keeps all its options in one annotation, so ours are added to any already there. */
export function withSyncOptions(annotations: Annotations | undefined, ...options: readonly string[]): Annotations {
  const existing = annotations?.[SYNC_OPTIONS];
  return { ...annotations, [SYNC_OPTIONS]: (existing ? [existing, ...options] : options).join(',') };
}
