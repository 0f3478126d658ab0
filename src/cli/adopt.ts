import { Command } from 'commander';
import type { Terminal } from './terminal.js';

export function adoptCommand(_terminal: Terminal): Command {
  return new Command('adopt');
}
