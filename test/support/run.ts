import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

/** Runs a program to its end without blocking servers that live in the test process. */
export async function run(command, args, { stdin = '', ...options } = {}) {
  const child = spawn(command, args, options);
  // A program may exit without reading its input.
  child.stdin.on('error', () => {}).end(stdin);
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { exitCode, stdout, stderr };
}

/** Standard output of a program that must succeed. */
export async function outputOf(result) {
  const { exitCode, stdout, stderr } = await result;
  if (exitCode !== 0) throw new Error(`exit ${exitCode}\n${stderr}${stdout}`);
  return stdout;
}
