import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from './input-error.js';
import { asInputError } from './read-text.js';
import { realPathOf } from './real-path.js';

/** Contents, by path within a folder. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

/**
 * Adds or replaces `files`, removes `stale`, and touches nothing else. Links are followed, never replaced.
 * If any step fails, those before it are undone.
 */
export function writeFiles(folder: string, files: Files, stale: readonly string[] = []): void {
  const change = new Change();
  try {
    const targets = targetsOf(folder, files);
    // All are written aside before the first is moved into place.
    const moves = [...targets].map(([path, { content }]) => change.prepare(path, content));
    for (const move of moves) move();
    for (const path of stale) change.remove(join(folder, path));
  } catch (error) {
    change.undo();
    throw asInputError(error, `cannot write to ${folder}, so nothing was changed`);
  }
  change.finish();
}

function targetsOf(folder: string, files: Files) {
  const targets = new Map<string, { path: string; content: Files[string] }>();
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    const real = realPathOf(path);
    const stats = statSync(real, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) {
      throw new InputError(`${path} is ${stats.isDirectory() ? 'a folder' : 'not an ordinary file'}; move it away`);
    }
    const twin = targets.get(real);
    if (twin && twin.content !== content) {
      throw new InputError(`${twin.path} and ${path} are the same file, through a link; remove the link`);
    }
    targets.set(real, { path, content });
  }
  return targets;
}

class Change {
  private readonly undoSteps: (() => void)[] = [];
  private readonly oldCopies: string[] = [];

  /** Returns the step that puts the file in place. A rename does that, so that no reader ever sees half a file. */
  prepare(path: string, content: Files[string]): () => void {
    this.makeFolder(dirname(path));
    const next = this.asideOf(path);
    writeFileSync(next, content, { flag: 'wx' });
    const old = existsSync(path) ? this.asideOf(path) : undefined;
    if (old) {
      chmodSync(next, statSync(path).mode);
      copyFileSync(path, old);
      this.oldCopies.push(old);
    }
    return () => {
      renameSync(next, path);
      this.undoSteps.push(() => (old ? renameSync(old, path) : rmSync(path)));
    };
  }

  remove(path: string): void {
    const old = this.asideOf(path);
    renameSync(path, old);
    this.oldCopies.push(old);
    this.undoSteps.push(() => renameSync(old, path));
  }

  undo(): void {
    for (const step of this.undoSteps.toReversed()) step();
  }

  finish(): void {
    for (const path of this.oldCopies) rmSync(path);
  }

  /** In the file's own folder, as a link may have led to another disk. */
  private asideOf(path: string): string {
    const aside = join(dirname(path), `.${randomUUID()}.tmp`);
    this.undoSteps.push(() => rmSync(aside, { force: true }));
    return aside;
  }

  private makeFolder(path: string): void {
    if (existsSync(path)) return;
    this.makeFolder(dirname(path));
    mkdirSync(path);
    this.undoSteps.push(() => rmdirSync(path));
  }
}
