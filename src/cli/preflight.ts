import type { Command } from 'commander';
import { type ClusterOptions, clusterCommand, connect, describeApply } from './cluster-input.js';
import { counted, type ReportOptions, report, withReportOptions } from './findings.js';
import { printable, type Terminal } from './terminal.js';

const EXAMPLES = `
Examples:
  openstudio-k8s preflight dist/aws --field-manager kubectl
  openstudio-k8s preflight dist/aws --field-manager argocd-controller --client-side`;

export function preflightCommand(terminal: Terminal): Command {
  return withReportOptions(clusterCommand('preflight'))
    .description('say what applying manifests would do to a live cluster; changes nothing')
    .addHelpText('after', EXAMPLES)
    .action(async (paths: string[], options: ClusterOptions & ReportOptions) => {
      const survey = await (await connect(terminal, paths, options)).survey();
      const { ownerTable } = await import('../cluster/preflight/owner-table.js');
      const { preflight } = await import('../cluster/preflight/preflight.js');
      (options.output === 'text' ? terminal.stdout : terminal.stderr).write(`${aligned(ownerTable(survey))}\n`);
      const findings = preflight(survey).map(({ isCuredByAdopt: _, ...finding }) => finding);
      report(terminal, findings, options, `${counted(survey.targets.length, 'object')}, for ${describeApply(survey)}`);
    });
}

function aligned(rows: readonly (readonly string[])[]): string {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: readonly string[]) => row.map((cell, column) => cell.padEnd(widths?.[column] ?? 0)).join('  ');
  return rows.map((row) => `${printable(line(row).trimEnd())}\n`).join('');
}
