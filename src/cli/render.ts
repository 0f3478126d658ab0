import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../manifests/input-error.js';
import { type HelmOptions, helmCommand, readProps } from './helm-input.js';
import { printNotes, type Terminal } from './terminal.js';

interface RenderOptions extends HelmOptions {
  readonly format: 'yaml' | 'helm';
  readonly out?: string;
}

const EXAMPLES = `
Examples:
  openstudio-k8s render -f values.yaml --set provider.name=aws --out manifests
  helm get values my-release | openstudio-k8s render my-release -n my-namespace -f - --format helm --out chart`;

export function renderCommand(terminal: Terminal): Command {
  return helmCommand('render')
    .description("turn the Helm chart's values into manifests")
    .addOption(
      new Option('--format <format>', 'plain manifests, or a chart of them').choices(['yaml', 'helm']).default('yaml'),
    )
    .option('--out <folder>', 'write to a folder in place of standard output')
    .addHelpText('after', EXAMPLES)
    .action((releaseName: string, options: RenderOptions) => render(terminal, releaseName, options));
}

async function render(terminal: Terminal, releaseName: string, options: RenderOptions): Promise<void> {
  const { format, out, namespace } = options;
  if (format === 'helm' && !out)
    throw new InputError('a chart is a folder, so --format helm needs --out, such as --out chart');
  const props = await readProps(terminal, releaseName, options);
  if (!props) return;
  const { gitOpsFiles, KUSTOMIZATION_FILE, synthesize } = await import('../openstudio/synthesize.js');
  const { toYaml } = await import('../manifests/write.js');
  const objects = synthesize(props);
  if (!out) {
    terminal.stdout.write(toYaml(objects));
    return;
  }

  const { CHART_FILE, chartFiles } = await import('../helm/chart.js');
  const { writeFiles } = await import('../manifests/write-files.js');
  const files = format === 'helm' ? chartFiles(objects, { releaseName, namespace }) : gitOpsFiles(objects);
  const isSomeoneElses = (file: string) =>
    file in files &&
    existsSync(join(out, file)) &&
    readFileSync(join(out, file), 'utf8').replaceAll('\r', '') !== files[file];
  if (isSomeoneElses(CHART_FILE)) throw new InputError(`${out} holds another chart; give --out a folder of its own`);
  if (isSomeoneElses(KUSTOMIZATION_FILE)) {
    delete files[KUSTOMIZATION_FILE];
    printNotes(terminal, 'note', [`kept your ${KUSTOMIZATION_FILE}; see that it lists ${Object.keys(files)}`]);
  }
  writeFiles(out, files);
  printNotes(terminal, 'note', [`wrote ${Object.keys(files).join(', ')} to ${out}`]);
}
