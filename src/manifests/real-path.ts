import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from './input-error.js';
import { asInputError } from './read-text.js';

/** Where a path leads once every link is followed. Its last parts need not exist yet. */
export function realPathOf(path: string): string {
  const absolute = resolve(path);
  try {
    if (existsSync(absolute) || dirname(absolute) === absolute) return realpathSync.native(absolute);
    const parent = realPathOf(dirname(absolute));
    if (statSync(parent, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new InputError(`${dirname(absolute)} is a file, where a folder is needed; move it away`);
    }
    // Its target may be on a disk that is not mounted, so it is not ours to create.
    if (lstatSync(absolute, { throwIfNoEntry: false })) {
      throw new InputError(`${path} is a link that leads nowhere, or in a circle; mend or remove it`);
    }
    return join(parent, basename(absolute));
  } catch (error) {
    throw asInputError(error, `cannot reach ${path}`);
  }
}

/** The text of a file about to be written, without the BOM and CRs that an editor or Git may have added. */
export function existingText(path: string): string | undefined {
  const real = realPathOf(path);
  try {
    if (!statSync(real, { throwIfNoEntry: false })?.isFile()) return undefined;
    return new TextDecoder().decode(readFileSync(real)).replaceAll('\r\n', '\n');
  } catch (error) {
    throw asInputError(error, `cannot read ${path}`);
  }
}
