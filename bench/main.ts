import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { crowds } from './crowds.js';
import { peakMib, sideBySide, type Task } from './measure.js';
import { check, environments, helmTemplate, render } from './tasks.js';

const MOST_MIB = 1024;

function compare(title: string, rounds: number, task: Task, baseline: Task, highestRatio: number): void {
  const peak = peakMib(task);
  const [seconds, baseSeconds] = sideBySide(rounds, task, baseline);
  const ratio = seconds / baseSeconds;
  const cells = [
    title,
    `${seconds.toFixed(2)} s / ${baseSeconds.toFixed(2)} s`,
    ratio.toFixed(2),
    `at most ${Number(highestRatio.toFixed(2))}`,
    `${Math.round(peak)} MiB`,
    ratio <= highestRatio && peak < MOST_MIB ? 'met' : 'MISSED',
  ];
  process.stdout.write(`| ${cells.join(' | ')} |\n`);
}

const folder = mkdtempSync(join(tmpdir(), 'openstudio-bench-'));
try {
  const helm = helmTemplate(folder);
  process.stdout.write(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}\n\n`);
  process.stdout.write('| Comparison | Times | Ratio | Target | Peak memory | Result |\n|---|---|---|---|---|---|\n');
  compare('`render` / `helm template`', 21, render(), helm, 5);
  compare('100 environments / 100 `helm template` runs', 3, environments(folder, 100), { ...helm, times: 100 }, 1 / 3);
  compare('1,000 / 100 environments', 3, environments(folder, 1000), environments(folder, 100), 12);
  compare('`check` of 12,000 / 1,200 objects', 3, check(folder, 12_000), check(folder, 1200), 12);
  for (const { title, crowded, plain } of crowds(folder))
    compare(`\`check\` of ${title} / a plain input`, 3, crowded, plain, 2);
} finally {
  rmSync(folder, { recursive: true });
}
