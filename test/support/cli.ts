import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { runProgram } from '../../src/cli/program.js';

/** Runs the command line in this process, with no environment but the one given. */
export async function runCli(args, { stdin = '', env = {}, isTTY = false } = {}) {
  const terminal = {
    stdin: Object.assign(Readable.from([Buffer.from(stdin)]), { isTTY }),
    stdout: Object.assign(new PassThrough(), { isTTY }),
    stderr: Object.assign(new PassThrough(), { isTTY }),
    env,
    exitCode: 0,
  };
  const printed = Promise.all([text(terminal.stdout), text(terminal.stderr)]);
  await runProgram(args, terminal);
  terminal.stdout.end();
  terminal.stderr.end();
  const [stdout, stderr] = await printed;
  return { exitCode: terminal.exitCode, stdout, stderr };
}
