import { Command } from 'commander';
import type { Terminal } from './terminal.js';

export function convertCommand(_terminal: Terminal): Command {
  return new Command('convert');
}
