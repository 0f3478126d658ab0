import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { InputError } from './input-error.js';

/** Builds the new folder beside the old one, then swaps them, so that a failure leaves the old one whole. */
export function replaceFolder(folder: string, files: Iterable<readonly [path: string, text: string]>): void {
  const target = resolve(folder);
  if (join(process.cwd(), sep).startsWith(join(target, sep))) {
    throw new InputError(`'${folder}' would be replaced, and the working folder is in it; name a folder such as dist`);
  }
  mkdirSync(dirname(target), { recursive: true });
  const staging = mkdtempSync(join(dirname(target), `.${basename(target)}-`));
  try {
    const next = join(staging, 'next');
    for (const [path, text] of files) {
      mkdirSync(dirname(join(next, path)), { recursive: true });
      writeFileSync(join(next, path), text);
    }
    if (existsSync(target)) renameSync(target, join(staging, 'previous'));
    renameSync(next, target);
  } finally {
    rmSync(staging, { recursive: true });
  }
}
