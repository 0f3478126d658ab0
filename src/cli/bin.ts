import { runProgram } from './program.js';

for (const stream of [process.stdout, process.stderr]) {
  // A reader such as `head` may leave early. The command still finishes, with its own exit code.
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

void runProgram(process.argv.slice(2), process).then(async () => {
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write('', flushed))),
  );
  // A credential plugin that never answers would keep the process alive.
  process.exit();
});
