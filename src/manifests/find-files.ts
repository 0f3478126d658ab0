import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from './input-error.js';
import { asInputError, STANDARD_INPUT } from './read-text.js';

const MANIFEST_FILE = /\.(ya?ml|json)$|[\\/]Kustomization$/i;

interface FoundFiles {
  readonly files: readonly string[];
  /** Helm charts, whose templates are not YAML until rendered. */
  readonly charts: readonly string[];
  /** Why a path could not be looked at. */
  readonly problems: readonly string[];
}

/** Each named file, and each YAML or JSON file under a named folder, once, however many links lead to it. */
export function findFiles(paths: readonly string[]): FoundFiles {
  const files: string[] = [];
  const charts: string[] = [];
  const problems: string[] = [];
  const seen = new Set<string>();

  function tryVisit(path: string, isNamed: boolean): void {
    try {
      visit(path, isNamed);
    } catch (error) {
      problems.push(messageOf(asInputError(error, `cannot read ${path}`)));
    }
  }

  function visit(path: string, isNamed: boolean): void {
    const stats = statSync(path, { throwIfNoEntry: isNamed });
    const isWanted = stats?.isDirectory() || isNamed || (stats?.isFile() && MANIFEST_FILE.test(path));
    if (!stats || !isWanted) return;
    // A pipe, such as the shell's <(...), has no real path.
    const identity = stats.isFIFO() ? path : realpathSync(path);
    if (seen.has(identity)) return;
    seen.add(identity);
    if (!stats.isDirectory()) {
      files.push(path);
      return;
    }
    for (const name of readdirSync(path).sort()) {
      if (name === 'templates' && existsSync(join(path, 'Chart.yaml'))) charts.push(path);
      else if (!name.startsWith('.') && name !== 'node_modules') tryVisit(join(path, name), false);
    }
  }

  for (const path of new Set(paths)) {
    if (path === STANDARD_INPUT) files.push(path);
    else tryVisit(path, true);
  }
  return { files, charts, problems };
}
