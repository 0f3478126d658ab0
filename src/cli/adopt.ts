import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import type { Step } from '../cluster/adopt/step.js';
import { usesHelm } from '../cluster/ownership/applier.js';
import type { Survey } from '../cluster/survey/survey.js';
import { InputError } from '../manifests/input-error.js';
import type { Finding } from '../rules/engine/finding.js';
import { type ClusterOptions, clusterCommand, connect, describeApply } from './cluster-input.js';
import { counted, printFindings } from './findings.js';
import { printable, printNotes, type Terminal } from './terminal.js';

interface AdoptOptions extends ClusterOptions {
  readonly yes?: boolean;
  readonly backup?: string;
}

const EXAMPLES = `
Examples:
  openstudio-k8s adopt dist/aws --field-manager kubectl --leave-helm
  openstudio-k8s adopt chart/openstudio-server.k8s.yaml --field-manager helm --yes`;

export function adoptCommand(terminal: Terminal): Command {
  return clusterCommand('adopt')
    .description('prepare the live objects, so that the next apply is clean and keeps every count')
    .option('--leave-helm', "remove Helm's records of the release, so that no helm uninstall can delete its objects")
    .option('-y, --yes', 'carry out the plan without asking')
    .option('--backup <file>', 'where to save the objects first (default: adopt-<time>.backup)')
    .addHelpText('after', EXAMPLES)
    .action((paths: string[], options: AdoptOptions) => adopt(terminal, paths, options));
}

async function adopt(terminal: Terminal, paths: readonly string[], options: AdoptOptions): Promise<void> {
  const leavesHelm = options.leaveHelm === true;
  if (leavesHelm && usesHelm({ manager: options.fieldManager })) {
    throw new InputError(
      `--leave-helm removes the release that ${options.fieldManager} would upgrade; drop one of the two`,
    );
  }
  const session = await connect(terminal, paths, options);
  const { preflight } = await import('../cluster/preflight/preflight.js');
  const { planAdoption } = await import('../cluster/adopt/plan.js');
  const survey = await session.survey();
  const uncured = preflight(survey).filter(({ isCuredByAdopt }) => !isCuredByAdopt);
  printFindings(terminal, uncured);
  if (failsOn(terminal, uncured, 'that adopt cannot cure; nothing was changed')) return;

  const steps = planAdoption(survey);
  if (steps.length === 0) {
    terminal.stdout.write(`nothing to do: the cluster is ready for ${describeApply(survey)}\n`);
    return;
  }
  await printPlan(terminal, steps, survey, session.server);
  const { carryOut, requirePermissions } = await import('../cluster/adopt/carry-out.js');
  await requirePermissions(session.cluster, steps);
  if (!options.yes && !(await isConfirmed(terminal))) return;

  const { defaultBackupPath, writeBackup } = await import('../cluster/adopt/backup.js');
  const backupPath = options.backup ?? defaultBackupPath(new Date());
  writeBackup(backupPath, steps);
  printNotes(terminal, 'note', [`saved the objects as they were to ${backupPath}; it may hold passwords`]);
  try {
    for (const step of steps) await carryOut(session.cluster, step);
  } catch (error) {
    printNotes(terminal, 'note', ['adopt stopped part way; run it again to finish, before any apply']);
    throw error;
  }

  const left = preflight(await session.survey()).filter(isError);
  printFindings(terminal, left);
  if (failsOn(terminal, left, 'left after adopt; do not apply yet')) return;
  terminal.stdout.write(`done: the cluster is ready for ${describeApply(survey)}\n`);
}

function isError({ severity }: Finding): boolean {
  return severity === 'error';
}

function failsOn(terminal: Terminal, findings: readonly Finding[], outcome: string): boolean {
  const errors = findings.filter(isError).length;
  if (errors === 0) return false;
  terminal.stderr.write(`${counted(errors, 'error')} ${outcome}\n`);
  terminal.exitCode = 1;
  return true;
}

async function printPlan({ stdout }: Terminal, steps: readonly Step[], survey: Survey, server: string): Promise<void> {
  const { describePlan } = await import('../cluster/adopt/describe-plan.js');
  stdout.write(
    `plan for ${server}:\n${describePlan(steps, survey)
      .map((line) => `  ${printable(line)}\n`)
      .join('')}\n`,
  );
}

async function isConfirmed(terminal: Terminal): Promise<boolean> {
  if (!terminal.stdin.isTTY) throw new InputError('nothing was changed, as there is no terminal to ask; add --yes');
  terminal.stderr.write('Carry out this plan? [y/N] ');
  for await (const answer of createInterface({ input: terminal.stdin, terminal: false })) {
    if (/^y(es)?$/i.test(answer.trim())) return true;
    break;
  }
  terminal.stderr.write('nothing was changed\n');
  terminal.exitCode = 1;
  return false;
}
