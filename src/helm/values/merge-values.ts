import { isMapping, type Mapping, valueAt } from '../../manifests/object.js';

/** Mappings merge key by key. Anything else, a list or null included, replaces what was there. */
export function mergeValues(base: Mapping, overlay: Mapping): Mapping {
  const merged = Object.entries(overlay).map(([key, value]) => {
    const earlier = valueAt(base, key);
    return [key, isMapping(earlier) && isMapping(value) ? mergeValues(earlier, value) : value];
  });
  return { ...base, ...Object.fromEntries(merged) };
}
