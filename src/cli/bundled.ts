import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

export const BUNDLE = 'command.cjs';
export const CODE_CACHE = 'command.cache';

/** Runs the bundled command. Its code cache saves compiling it, and is ignored by any other version of V8. */
export function runBundle(file: string, cachedData?: Buffer): Script {
  const source = `(function (require, __filename) {${readFileSync(file, 'utf8')}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  script.runInThisContext()(createRequire(file), file);
  return script;
}
