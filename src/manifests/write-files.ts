import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from './input-error.js';
import { asInputError } from './read-text.js';

/** Adds or replaces these files and touches no other. All are written aside before the first is moved into place. */
export function writeFiles(folder: string, files: Readonly<Record<string, string>>): void {
  try {
    const targets = Object.entries(files).map(([path, text]) => ({ path: join(folder, path), text }));
    for (const { path } of targets) {
      if (existsSync(path) && statSync(path).isDirectory()) throw new InputError(`${path} is a folder; move it away`);
      mkdirSync(dirname(path), { recursive: true });
    }
    const staging = mkdtempSync(join(folder, '.writing-'));
    try {
      for (const [index, { text }] of targets.entries()) writeFileSync(join(staging, `${index}`), text);
      for (const [index, { path }] of targets.entries()) renameSync(join(staging, `${index}`), path);
    } finally {
      rmSync(staging, { recursive: true });
    }
  } catch (error) {
    throw asInputError(error, `cannot write to ${folder}`);
  }
}
