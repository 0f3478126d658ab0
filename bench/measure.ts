import { spawnSync } from 'node:child_process';

export interface Task {
  readonly command: readonly [program: string, ...args: string[]];
  /** Runs one after another that count as one. */
  readonly times?: number;
  /** Exit code 1, for errors found, is no failure. */
  readonly mayFind?: boolean;
}

const REPORT_PEAK = `data:text/javascript,import { writeSync } from 'node:fs';
process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

export function node(...args: readonly string[]): Task {
  return { command: [process.execPath, ...args] };
}

/** Returns what the program wrote to file descriptor 3. */
export function runOnce({ command: [program, ...args], mayFind }: Task): string {
  const { status, error, stderr, output } = spawnSync(program, args, { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
  if (status !== 0 && !(mayFind && status === 1)) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return String(output[3]);
}

/** Of a Node program. It takes a run of its own, as loading the probe would add to a short run's time. */
export function peakMib(task: Task): number {
  const [program, ...args] = task.command;
  return Number(runOnce({ ...task, command: [program, '--import', REPORT_PEAK, ...args] })) / 1024;
}

function secondsOf(task: Task): number {
  const start = performance.now();
  for (let run = 0; run < (task.times ?? 1); run++) runOnce(task);
  return (performance.now() - start) / 1000;
}

/** The median seconds of whole processes, which take turns so that a busy machine slows both alike. */
export function sideBySide(rounds: number, first: Task, second: Task): [number, number] {
  const results = Array.from({ length: rounds }, () => [secondsOf(first), secondsOf(second)] as const);
  const median = (side: 0 | 1) =>
    results.map((pair) => pair[side]).sort((a, b) => a - b)[Math.floor(rounds / 2)] ?? Number.NaN;
  return [median(0), median(1)];
}
