import { createInterface } from 'node:readline';
import { InputError } from '../manifests/input-error.js';
import { printable, type Terminal } from './terminal.js';

export function printSection({ stdout }: Pick<Terminal, 'stdout'>, title: string, lines: readonly string[]): void {
  const body = lines.map((line) => `  ${printable(line)}\n`).join('');
  if (lines.length > 0) stdout.write(`${printable(title)}:\n${body}\n`);
}

export async function isConfirmed(terminal: Terminal): Promise<boolean> {
  if (!terminal.stdin.isTTY) throw new InputError('nothing was changed, as there is no terminal to ask; add --yes');
  terminal.stderr.write('Carry out this plan? [y/N] ');
  for await (const answer of createInterface({ input: terminal.stdin, terminal: false })) {
    if (/^y(es)?$/i.test(answer.trim())) return true;
    break;
  }
  terminal.stderr.write('nothing was changed\n');
  terminal.exitCode = 1;
  return false;
}
