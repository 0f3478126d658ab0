import { Command, InvalidArgumentError } from 'commander';
import type { Cluster } from '../cluster/api/cluster.js';
import type { KubeconfigFlags } from '../cluster/api/kubeconfig.js';
import type { Survey } from '../cluster/survey/survey.js';
import { namespaceOption, objectName } from './options.js';
import { printNotes, type Terminal } from './terminal.js';

export interface ClusterOptions extends KubeconfigFlags {
  readonly fieldManager: string;
  readonly clientSide?: boolean;
  readonly namespace?: string;
  readonly release?: string;
  readonly requestTimeout: number;
  readonly leaveHelm?: boolean;
}

const MANAGERS = 'kubectl, argocd-controller, kustomize-controller or helm';

/** A command that holds manifests against a live cluster. */
export function clusterCommand(name: string): Command {
  return new Command(name)
    .argument('<path...>', 'the manifests: YAML or JSON files, folders, or - for standard input')
    .requiredOption('--field-manager <name>', `who will apply them, such as ${MANAGERS}`, managerName)
    .option('--client-side', 'they will be applied client-side, as by plain kubectl apply, Argo CD or Helm 3')
    .option('--release <name>', 'the Helm release to be upgraded, if the live objects do not tell', objectName)
    .option('--kubeconfig <file>', 'as for kubectl')
    .option('--context <name>', 'as for kubectl')
    .addOption(namespaceOption('namespace of the objects that state none'))
    .option('--request-timeout <seconds>', 'how long to wait for each answer', seconds, 15);
}

function managerName(name: string): string {
  if (/^[!-~][ -~]{0,127}$/.test(name) && !name.startsWith('-')) return name;
  throw new InvalidArgumentError(`Expected up to 128 printable characters, such as ${MANAGERS}.`);
}

function seconds(written: string): number {
  if (/^[1-9]\d{0,3}s?$/.test(written)) return Number.parseInt(written, 10);
  throw new InvalidArgumentError('Expected a whole number of seconds from 1 to 9999.');
}

interface Session {
  readonly cluster: Cluster;
  readonly server: string;
  /** Reads the cluster afresh. */
  readonly survey: () => Promise<Survey>;
}

/** Reads the manifests and the kubeconfig. No request is sent yet. */
export async function connect(terminal: Terminal, paths: readonly string[], options: ClusterOptions): Promise<Session> {
  const { readManifests } = await import('../manifests/read.js');
  const { objects, notes } = await readManifests(paths, terminal.stdin);
  printNotes(terminal, 'note', notes);

  const { loadKubeconfig } = await import('../cluster/api/kubeconfig.js');
  const { Connection } = await import('../cluster/api/connection.js');
  const { Cluster } = await import('../cluster/api/cluster.js');
  const { takeSurvey } = await import('../cluster/survey/take-survey.js');
  const config = await loadKubeconfig(options, terminal.env);
  const connection = new Connection(config, options.requestTimeout);
  const cluster = new Cluster(connection);
  const request = {
    manifests: objects,
    namespaces: { requested: options.namespace, ofContext: config.getContextObject(config.currentContext)?.namespace },
    applier: { manager: options.fieldManager, isClientSide: options.clientSide === true },
    releaseName: options.release,
    leavesHelm: options.leaveHelm === true,
  };
  return { cluster, server: connection.server, survey: () => takeSurvey(cluster, request) };
}

/** The mode may differ from the flag, as a Helm release keeps its own. */
export function describeApply({ applier }: Survey): string {
  return `a ${applier.isClientSide ? 'client' : 'server'}-side apply by ${applier.manager}`;
}
