import { Command } from 'commander';
import type { ValuesFlags } from '../helm/values/read-values.js';
import { DEFAULT_NAMESPACE, DEFAULT_RELEASE_NAME } from '../openstudio/contract.js';
import type { OpenStudioServerProps } from '../openstudio/server-props.js';
import { namespaceOption, valuesOptions } from './options.js';
import { printNotes, type Terminal } from './terminal.js';

export interface HelmOptions extends ValuesFlags {
  readonly namespace: string;
  readonly strict?: boolean;
}

/** A command that takes what `helm template` takes. */
export function helmCommand(name: string): Command {
  const command = new Command(name).argument('[release]', 'name of the Helm release', DEFAULT_RELEASE_NAME);
  for (const option of valuesOptions()) command.addOption(option);
  return command
    .addOption(namespaceOption('namespace of the installation').default(DEFAULT_NAMESPACE))
    .option('--strict', 'fail on a key that has no effect, and on a warning');
}

/** Prints what there is to say about the values. Undefined when `--strict` makes that a failure. */
export async function readProps(
  terminal: Terminal,
  releaseName: string,
  options: HelmOptions,
): Promise<OpenStudioServerProps | undefined> {
  const { readValues } = await import('../helm/values/read-values.js');
  const { propsFromHelmValues } = await import('../helm/mapping/values-to-props.js');
  const { strict, namespace } = options;
  const values = await readValues(options, terminal.stdin);
  const { props, warnings, unmapped, notes } = propsFromHelmValues(values, { releaseName, namespace });
  printNotes(terminal, 'note', notes);
  printNotes(terminal, strict ? 'error' : 'note', unmapped);
  printNotes(terminal, strict ? 'error' : 'warning', warnings);
  if (!strict || unmapped.length + warnings.length === 0) return props;
  terminal.exitCode = 1;
  return undefined;
}
