import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { TOOLS } from '../../cluster/support/tools.js';

const VERSION = '2.12.0';

/** MongoDB's shell is in neither Debian nor conda-forge, so this takes its makers' npm package, and a Node for it. */
export function installMongosh() {
  const prefix = join(TOOLS, `mongosh-${VERSION}`);
  if (existsSync(join(prefix, 'node'))) return;
  mkdirSync(prefix, { recursive: true });
  const flags = ['--ignore-scripts', '--omit=optional', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['install', '--prefix', prefix, ...flags, `mongosh@${VERSION}`]);
  copyFileSync(process.execPath, join(prefix, 'node'));
}
