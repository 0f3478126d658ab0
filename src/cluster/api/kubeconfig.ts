import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { load } from 'js-yaml';
import { InputError } from '../../manifests/input-error.js';
import { listAt, mappingAt, stringAt } from '../../manifests/object.js';
import { asInputError } from '../../manifests/read-text.js';
import { type Entry, type Login, loginOf } from './login.js';
import type { Surroundings } from './login-plugin.js';
import { proxyFor } from './proxy.js';

export interface KubeconfigFlags {
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly requestTimeout: number;
}

/** The chosen context of a kubeconfig. */
export interface Context {
  readonly name: string;
  readonly server: string;
  readonly namespace: string | undefined;
  readonly proxy: string | undefined;
  readonly login: Login;
}

interface Source {
  readonly config: KubeConfig;
  readonly document: unknown;
  readonly folder: string;
}

/** Finds the cluster as kubectl does, except that there is no default address to fall back on. */
export async function loadKubeconfig(
  { kubeconfig, context, requestTimeout }: KubeconfigFlags,
  surroundings: Surroundings,
): Promise<Context> {
  const { env } = surroundings;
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
  const sources = paths.map((path) => readInto(new KubeConfig(), path));
  const files = sources.map(({ config }) => config);
  const config = new KubeConfig();
  config.loadFromOptions({
    // The library takes a plain HTTP server, such as kubectl proxy, only with this flag.
    clusters: files
      .flatMap(({ clusters }) => clusters)
      .map((cluster) => ({ ...cluster, skipTLSVerify: cluster.skipTLSVerify || cluster.server.startsWith('http:') })),
    // The login runs a plugin itself.
    users: files.flatMap(({ users }) => users).map((user) => ({ ...user, exec: undefined })),
    contexts: files.flatMap(({ contexts }) => contexts),
    currentContext: context ?? files.map(({ currentContext }) => currentContext).find(Boolean) ?? '',
  });
  const name = config.currentContext;
  const [chosen, cluster] = [config.getContextObject(name), config.getCurrentCluster()];
  if (!chosen || !cluster) {
    const problem = name ? `no cluster for the context '${name}'` : 'no current context';
    const known = config.contexts.map((it) => it.name).join(', ') || 'there are none';
    throw new InputError(`the kubeconfig ${paths.join(', ')} has ${problem}; give --context (${known})`);
  }

  const proxy = cluster.proxyUrl || proxyFor(cluster.server, env);
  config.clusters = [{ ...cluster, proxyUrl: proxy }];
  const entries = { user: entryIn(sources, 'user', chosen.user), cluster: entryIn(sources, 'cluster', chosen.cluster) };
  const login = loginOf(config, entries, surroundings, requestTimeout);
  return { name, server: cluster.server, namespace: chosen.namespace, proxy, login };
}

function entryIn(sources: readonly Source[], kind: 'user' | 'cluster', name: string): Entry {
  for (const { document, folder } of sources) {
    const found = listAt(document, `${kind}s`).find((it) => stringAt(it, 'name') === name);
    if (found) return { fields: mappingAt(found, kind), folder };
  }
  return { fields: {}, folder: '.' };
}

function readInto(config: KubeConfig, path: string): Source {
  try {
    // Read once, as it may be a pipe.
    const [text, folder] = [readFileSync(path, 'utf8'), dirname(path)];
    config.loadFromString(text, { onInvalidEntry: 'filter' });
    config.makePathsAbsolute(folder);
    return { config, folder, document: load(text) };
  } catch (error) {
    const unreadable = asInputError(error, `cannot read the kubeconfig ${path}`);
    if (unreadable instanceof InputError) throw unreadable;
    // The parser's own message would quote the file, tokens and all.
    throw new InputError(
      `${path} is not a valid kubeconfig, or not saved as UTF-8; kubectl config view shows what is wrong`,
    );
  }
}
