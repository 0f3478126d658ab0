import { Command } from 'commander';
import type { Terminal } from './terminal.js';

export function preflightCommand(_terminal: Terminal): Command {
  return new Command('preflight');
}
