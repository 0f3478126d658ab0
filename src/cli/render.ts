import { Command } from 'commander';
import type { Terminal } from './terminal.js';

export function renderCommand(_terminal: Terminal): Command {
  return new Command('render');
}
