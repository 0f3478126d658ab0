import { inspect, isDeepStrictEqual } from 'node:util';
import { InputError } from '../manifests/input-error.js';
import { isMapping } from '../manifests/object.js';
import type { OpenStudioServerProps } from '../openstudio/server-props.js';
import { synthesize } from '../openstudio/synthesize.js';

/** A TypeScript module that exports these props, checked against one of the package's types. */
export function environmentSource(props: OpenStudioServerProps, type: 'OpenStudioServerProps' | 'Environment'): string {
  const layout = { depth: null, breakLength: 100, compact: 3, maxArrayLength: null, maxStringLength: null };
  return [
    `import type { ${type} } from 'cdk8s-openstudio-server';`,
    `export default ${inspect(props, layout)} satisfies ${type};\n`,
  ].join('\n\n');
}

/**
 * The fewest of these props that give the same objects. It tries the removal of each, so that the defaults are stated
 * nowhere but in the constructs.
 */
export function withoutDefaults(given: OpenStudioServerProps): OpenStudioServerProps {
  const expected = synthesize(given);
  const props = structuredClone(given);
  const isUnchanged = () => {
    try {
      return isDeepStrictEqual(synthesize(props), expected);
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const tryRemoving = (parent: object, key: string): boolean => {
    const entries = Object.entries(parent);
    Reflect.deleteProperty(parent, key);
    if (isUnchanged()) return true;
    // All are put back, to keep their order.
    for (const [name] of entries) Reflect.deleteProperty(parent, name);
    Object.assign(parent, Object.fromEntries(entries));
    return false;
  };
  const prune = (parent: unknown): void => {
    if (Array.isArray(parent)) parent.forEach(prune);
    if (!isMapping(parent)) return;
    for (const key of Object.keys(parent)) {
      // The version goes last, so that it replaces the images that it stands for.
      if (key !== 'version' && !tryRemoving(parent, key)) prune(parent[key]);
    }
  };
  prune(props);
  tryRemoving(props, 'version');
  return props;
}
