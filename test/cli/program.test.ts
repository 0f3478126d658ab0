import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { runCli } from '../support/cli.js';
import { ROOT } from '../support/dist.js';

const start = (...args) => spawn(process.execPath, ['--import', 'tsx', 'src/cli/bin.ts', ...args], { cwd: ROOT });

test.each(createProgram(process).commands.map((command) => command.name()))(
  '%s --help has an example',
  async (name) => {
    const { exitCode, stdout } = await runCli([name, '--help']);
    expect(exitCode).toBe(0);
    expect(stdout.split(/^Examples?:$/m)[1]).toContain(`openstudio-k8s ${name} `);
  },
);

test.each([
  [['rendr'], 'Did you mean render?'],
  [['check', '-', '--strcit'], 'Did you mean --strict?'],
  [['check', '-', '--output', 'xml'], 'Allowed choices are text, json, github'],
  [['preflight', 'dist'], "required option '--field-manager <name>'"],
  [[], 'Usage: openstudio-k8s'],
])('%j is bad usage', async (args, message) => {
  expect(await runCli(args)).toEqual({ exitCode: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('a closed pipe gives no stack trace', async () => {
  const child = start('render', '--set', 'provider.name=aws');
  child.stdout.destroy();
  const [stderr, [exitCode]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/^((note|warning): .*\n)+$/);
});

test('Ctrl-C gives no stack trace', async () => {
  const child = start('check', '-');
  // More than a pipe holds, so the write ends only once the command is reading.
  await new Promise((written) => child.stdin.write('#\n'.repeat(2 ** 20), written));
  child.kill('SIGINT');
  const [stderr, [, signal]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect([stderr, signal]).toEqual(['', 'SIGINT']);
});
