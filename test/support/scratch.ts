import { mkdirSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder holding the given files, removed when the test ends. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'openstudio-test-'));
  // One with node_modules in it takes a while to remove.
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }), 300_000);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** All that is in a folder, by path: a file's text, where a link points, and '/' for an empty folder. */
export function contentsOf(folder) {
  const entries = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) return [[entry.name, `-> ${readlinkSync(path)}`]];
    if (entry.isFile()) return [[entry.name, readFileSync(path, 'utf8')]];
    const inner = Object.entries(contentsOf(path));
    return inner.length > 0 ? inner.map(([name, content]) => [`${entry.name}/${name}`, content]) : [[entry.name, '/']];
  });
  return Object.fromEntries(entries);
}
