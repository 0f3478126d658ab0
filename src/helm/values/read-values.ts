import type { Readable } from 'node:stream';
import { InputError } from '../../manifests/input-error.js';
import { isMapping, type Mapping, valueAt } from '../../manifests/object.js';
import { parseDocuments } from '../../manifests/parse.js';
import { displayName, readText } from '../../manifests/read-text.js';
import { applySetFlag } from './set-flag.js';

const LARGEST_FILE_MIB = 1;
const TITLE_OF_HELM_GET_VALUES = /^(USER-SUPPLIED|COMPUTED) VALUES:/m;

export interface ValuesFlags {
  readonly values?: readonly string[];
  readonly set?: readonly string[];
  readonly setString?: readonly string[];
}

/** What the user supplied, in Helm's order: the files, then `--set`, then `--set-string`. Nulls are kept. */
export async function readValues(flags: ValuesFlags, stdin: Readable): Promise<Mapping> {
  let values: Mapping = {};
  for (const path of flags.values ?? []) {
    const file = displayName(path);
    const text = await readText(path, stdin, LARGEST_FILE_MIB);
    refuseGluedKeys(text, file);
    for (const { value } of parseDocuments(text.replace(TITLE_OF_HELM_GET_VALUES, ''), file)) {
      if (value === null) continue;
      if (!isMapping(value))
        throw new InputError(`${file}: expected Helm values, with keys such as provider and worker`);
      values = mergeValues(values, value);
    }
  }
  for (const line of flags.set ?? []) values = applySetFlag(values, line, '--set');
  for (const line of flags.setString ?? []) values = applySetFlag(values, line, '--set-string');
  return values;
}

/** Text pasted from a web page may have a no-break space after a colon, and YAML then sees no key there. */
function refuseGluedKeys(text: string, file: string): void {
  const line = text.split('\n').findIndex((it) => /^ *[-\w]+:\u00a0/.test(it)) + 1;
  if (line > 0) throw new InputError(`${file}:${line}: a no-break space follows the key; type an ordinary space`);
}

/** Mappings merge key by key. Anything else, a list or null included, replaces what was there. */
export function mergeValues(base: Mapping, overlay: Mapping): Mapping {
  const merged = Object.entries(overlay).map(([key, value]) => {
    const earlier = valueAt(base, key);
    return [key, isMapping(earlier) && isMapping(value) ? mergeValues(earlier, value) : value];
  });
  return { ...base, ...Object.fromEntries(merged) };
}
