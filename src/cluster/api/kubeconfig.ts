import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { InputError } from '../../manifests/input-error.js';
import { asInputError } from '../../manifests/read-text.js';

export interface KubeconfigFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
}

/** Finds the cluster as kubectl does, except that there is no default address to fall back on. */
export async function loadKubeconfig(
  { kubeconfig, context }: KubeconfigFlags,
  env: NodeJS.ProcessEnv,
): Promise<KubeConfig> {
  const home = env.HOME ?? env.USERPROFILE;
  const candidates = env.KUBECONFIG ? env.KUBECONFIG.split(delimiter) : home ? [join(home, '.kube', 'config')] : [];
  const paths = kubeconfig === undefined ? candidates.filter((path) => existsSync(path)) : [kubeconfig];
  if (paths.length === 0) {
    const where = candidates.length > 0 ? ` at ${candidates.join(', ')}` : '';
    throw new InputError(`no kubeconfig${where}; give --kubeconfig, or set KUBECONFIG`);
  }

  // Not a static import: the bundled command is CommonJS, and this is an ES module.
  const { KubeConfig } = await import('@kubernetes/client-node/dist/config.js');
  // A lookup by name takes the first entry, so the first file wins, as with kubectl.
  const files = paths.map((path) => readInto(new KubeConfig(), path));
  const config = new KubeConfig();
  config.loadFromOptions({
    // The library takes a plain HTTP server, such as kubectl proxy, only with this flag.
    clusters: files
      .flatMap(({ clusters }) => clusters)
      .map((cluster) => ({ ...cluster, skipTLSVerify: cluster.skipTLSVerify || cluster.server.startsWith('http:') })),
    users: files.flatMap(({ users }) => users),
    contexts: files.flatMap(({ contexts }) => contexts),
    currentContext: context ?? files.map(({ currentContext }) => currentContext).find(Boolean) ?? '',
  });
  if (config.getCurrentCluster()) return config;
  const problem = config.currentContext
    ? `no cluster for the context '${config.currentContext}'`
    : 'no current context';
  const known = config.contexts.map(({ name }) => name).join(', ') || 'there are none';
  throw new InputError(`the kubeconfig ${paths.join(', ')} has ${problem}; give --context (${known})`);
}

function readInto(config: KubeConfig, path: string): KubeConfig {
  try {
    config.loadFromFile(path, { onInvalidEntry: 'filter' });
    return config;
  } catch (error) {
    const unreadable = asInputError(error, `cannot read the kubeconfig ${path}`);
    if (unreadable instanceof InputError) throw unreadable;
    // The parser's own message would quote the file, tokens and all.
    throw new InputError(`${path} is not a valid kubeconfig; kubectl config view shows what is wrong`);
  }
}
