import { existsSync, lstatSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { InputError } from '../manifests/input-error.js';
import { asInputError, STANDARD_INPUT } from '../manifests/read-text.js';
import { realPathOf } from '../manifests/real-path.js';

/** Where a new repository goes. Paths within it are written as Git writes them. */
export interface Place {
  readonly folder: string;
  /** From the top of the Git repository that holds the folder, with a closing slash; empty if it is the top. */
  readonly pathInGit: string;
  /** The given values files that lie in the folder. */
  readonly valuesFiles: readonly string[];
}

export function placeOf(folder: string, valuesFiles: readonly string[]): Place {
  const real = realPathOf(folder);
  const withSlashes = (path: string) => path.replaceAll(sep, '/');
  const belowTop = relative(gitTopOf(real) ?? real, real);
  const inside = valuesFiles
    .filter((file) => file !== STANDARD_INPUT)
    .map((file) => relative(real, join(realPathOf(dirname(file)), basename(file))))
    .filter((path) => !path.startsWith(`..${sep}`) && !isAbsolute(path));
  return { folder, pathInGit: belowTop && `${withSlashes(belowTop)}/`, valuesFiles: inside.map(withSlashes) };
}

function gitTopOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : gitTopOf(dirname(folder));
}

/** Names all that is in the way at once. Any dist/ is, as `cdk8s synth` would delete what it holds. */
export function refuseTaken(folder: string, paths: readonly string[]): void {
  const isTaken = (path: string) => {
    try {
      // A link is taken too, wherever it leads.
      const parent = realPathOf(dirname(join(folder, path)));
      return lstatSync(join(parent, basename(path)), { throwIfNoEntry: false }) !== undefined;
    } catch (error) {
      throw asInputError(error, `cannot write to ${dirname(join(folder, path))}`);
    }
  };
  const taken = [...paths.filter((path) => !path.startsWith('dist/')), 'dist'].filter(isTaken);
  if (taken.length === 0) return;
  throw new InputError(
    `${folder} already has ${taken.join(', ')}, and init overwrites nothing; name a new folder, or move these away`,
  );
}
