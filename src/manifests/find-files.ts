import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { asInputError, STANDARD_INPUT } from './read-text.js';

const MANIFEST_FILE = /\.(ya?ml|json)$/i;

interface FoundFiles {
  readonly files: readonly string[];
  /** Helm charts, whose templates are not YAML until rendered. */
  readonly charts: readonly string[];
}

/** Each named file, and each YAML or JSON file under a named folder, once, however many links lead to it. */
export function findFiles(paths: readonly string[]): FoundFiles {
  const files: string[] = [];
  const charts: string[] = [];
  const seen = new Set<string>();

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
      else if (!name.startsWith('.') && name !== 'node_modules') visit(join(path, name), false);
    }
  }

  for (const path of new Set(paths)) {
    try {
      if (path === STANDARD_INPUT) files.push(path);
      else visit(path, true);
    } catch (error) {
      throw asInputError(error, `cannot read ${path}`);
    }
  }
  return { files, charts };
}
