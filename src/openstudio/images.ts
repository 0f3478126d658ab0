import type { Installation } from './installation.js';

const REGISTRY = /^(localhost|[^/]*[.:][^/]*)\//;

export function serverImage({ version }: Installation): string {
  return `nrel/openstudio-server:${version}`;
}

export function mirroredImage(mirror: string | undefined, chosen: string | undefined, standard: string): string {
  const image = chosen ?? standard;
  if (mirror === undefined) return image;
  const prefix = mirror.replace(/\/?$/, '/');
  if (chosen !== undefined && (REGISTRY.test(chosen) || chosen.startsWith(prefix))) return chosen;
  return prefix + image.replace(REGISTRY, '');
}
