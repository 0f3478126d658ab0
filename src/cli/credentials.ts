import { Command } from 'commander';
import { DEFAULT_NAMESPACE, DEFAULT_SECRET_NAME } from '../openstudio/contract.js';
import type { Terminal } from './terminal.js';

export function credentialsCommand(terminal: Terminal): Command {
  return new Command('credentials')
    .description('print the credentials Secret, with new random values')
    .option('-n, --namespace <name>', 'namespace of the installation', DEFAULT_NAMESPACE)
    .option('--name <name>', 'name of the Secret', DEFAULT_SECRET_NAME)
    .addHelpText('after', '\nExample:\n  openstudio-k8s credentials | kubectl create -f -')
    .action(async ({ name, namespace }: { name: string; namespace: string }) => {
      const { credentialsSecret, randomCredentials } = await import('../openstudio/credentials.js');
      const { toYaml } = await import('../manifests/write.js');
      terminal.stdout.write(toYaml([credentialsSecret(randomCredentials(), { name, namespace })]));
    });
}
