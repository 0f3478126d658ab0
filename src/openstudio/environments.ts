import { InputError } from '../manifests/input-error.js';
import { replaceFolder } from '../manifests/replace-folder.js';
import type { OpenStudioServerProps } from './server-props.js';
import { gitOpsFiles, synthesize } from './synthesize.js';

/**
 * Writes a folder per environment, and removes all else from `outdir`. If anything fails, `outdir` stays as it was.
 * @param outdir by default the folder that `cdk8s synth` names, else `dist`
 */
export function writeEnvironments(
  environments: Readonly<Record<string, OpenStudioServerProps>>,
  outdir = process.env.CDK8S_OUTDIR ?? 'dist',
): void {
  const names = Object.keys(environments);
  if (names.length === 0) throw new InputError(`there is no environment to write, so ${outdir} was left as it is`);
  const unfit = names.find((name) => !/^\w[-\w.]*$/.test(name));
  if (unfit !== undefined) {
    throw new InputError(`environment '${unfit}' cannot name a folder; use letters, digits, '-', '_' and '.'`);
  }
  replaceFolder(outdir, filesOf(environments));
}

function* filesOf(environments: Readonly<Record<string, OpenStudioServerProps>>): Generator<[string, string]> {
  for (const [name, props] of Object.entries(environments)) {
    for (const [file, text] of Object.entries(gitOpsFiles(synthesize(props, name)))) yield [`${name}/${file}`, text];
  }
}
