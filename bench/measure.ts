import { spawnSync } from 'node:child_process';

export interface Task {
  readonly command: readonly [program: string, ...args: string[]];
  /** Runs one after another that count as one. */
  readonly times?: number;
}

interface Cost {
  readonly seconds: number;
  /** 0 for a program other than Node. */
  readonly peakMib: number;
}

const REPORT_PEAK = `data:text/javascript,import { writeSync } from 'node:fs';
process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

export function node(...args: readonly string[]): Task {
  return { command: [process.execPath, '--import', REPORT_PEAK, ...args] };
}

export function runOnce({ command: [program, ...args], times = 1 }: Task): Cost {
  const start = performance.now();
  let peakKib = 0;
  for (let run = 0; run < times; run++) {
    const { status, error, stderr, output } = spawnSync(program, args, { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
    if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
    peakKib = Number(String(output[3]));
  }
  return { seconds: (performance.now() - start) / 1000, peakMib: peakKib / 1024 };
}

/** Whole processes, taking turns so that a busy machine slows both alike. The median time, and the highest peak. */
export function sideBySide(rounds: number, first: Task, second: Task): [Cost, Cost] {
  const results = Array.from({ length: rounds }, () => [runOnce(first), runOnce(second)] as const);
  const summary = (costs: readonly Cost[]) => ({
    seconds: costs.map(({ seconds }) => seconds).sort((a, b) => a - b)[Math.floor(rounds / 2)] ?? Number.NaN,
    peakMib: Math.max(...costs.map(({ peakMib }) => peakMib)),
  });
  return [summary(results.map(([cost]) => cost)), summary(results.map(([, cost]) => cost))];
}
