import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../manifests/package-root.js';

/** A file that runs in a pod, by its path below src/openstudio. */
export function scriptText(file: string): string {
  return readFileSync(join(PACKAGE_ROOT, 'src/openstudio', file), 'utf8');
}

// Every environment asks for the same files.
const stripped = new Map<string, string>();

/** The same, less its comments, so that a new wording restarts no pod. */
export function withoutComments(file: string): string {
  const text = stripped.get(file) ?? scriptText(file).replace(/^ *#.*\n/gm, '');
  stripped.set(file, text);
  return text;
}

/** Ruby files as one text, which begins with the module's `CONTRACT`. It is made at its first use. */
export function rubyProgram(module: string, contract: object, folder: string, files: readonly string[]): () => string {
  // JSON is a Ruby hash, but for its word for nothing.
  const hash = JSON.stringify(contract).replaceAll(':null', ':nil');
  let text: string | undefined;
  return () => {
    text ??= [
      `module ${module}\n  CONTRACT = ${hash}.freeze\nend\n`,
      ...files.map((name) => withoutComments(`${folder}/${name}.rb`).replace(/^\n/gm, '')),
    ].join('');
    return text;
  };
}
