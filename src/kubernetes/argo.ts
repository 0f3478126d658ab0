import { annotationOf, type Resource } from './resource.js';

export const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
export const REPLACE = 'Replace=true';

export function syncOptionsOf(resource: Pick<Resource, 'object'>): string[] {
  return (annotationOf(resource, SYNC_OPTIONS) ?? '').split(',').map((option) => option.trim());
}

type Annotations = Readonly<Record<string, string>>;

/** Argo CD keeps all its options in one annotation, so ours are added to any already there. */
export function withSyncOptions(annotations: Annotations | undefined, ...options: readonly string[]): Annotations {
  const existing = annotations?.[SYNC_OPTIONS];
  return { ...annotations, [SYNC_OPTIONS]: (existing ? [existing, ...options] : options).join(',') };
}
