import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { InputError } from './input-error.js';

export const STANDARD_INPUT = '-';

/** How messages and findings name a path. */
export function displayName(path: string): string {
  return path === STANDARD_INPUT ? '<stdin>' : path;
}

/** The text of a file, or of standard input for `-`. */
export async function readText(path: string, stdin: Readable, largestMib: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === STANDARD_INPUT ? stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > largestMib * 2 ** 20) throw new InputError(`${displayName(path)}: over ${largestMib} MiB; split it`);
      chunks.push(chunk);
    }
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    if (error instanceof TypeError) throw new InputError(`${displayName(path)}: not UTF-8 text; save it as UTF-8`);
    throw asInputError(error, `cannot read ${path}`);
  }
}

/** A file system's refusal is for the user to fix. Any other error is returned as it is. */
export function asInputError(error: unknown, attempt: string): unknown {
  const reason = error instanceof Error && 'errno' in error && getSystemErrorMap().get(Number(error.errno))?.[1];
  return reason ? new InputError(`${attempt}: ${reason}`) : error;
}
