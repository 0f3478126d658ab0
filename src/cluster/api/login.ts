import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { isMapping, listAt, type Mapping, mappingAt, stringAt, valueAt } from '../../manifests/object.js';
import { asInputError } from '../../manifests/read-text.js';
import { type Credential, loginPlugin, type Surroundings } from './login-plugin.js';

/** A user or a cluster as its kubeconfig has it, with the fields that the client library drops. */
export interface Entry {
  readonly fields: Mapping;
  readonly folder: string;
}

/** The options that make a request the user's: headers, and an agent with its certificates and proxy. */
export type Login = () => Promise<RequestOptions>;

const IDLE_MILLISECONDS = 2000;
const PLUGIN_EXTENSION = 'client.authentication.k8s.io/exec';

export function loginOf(
  config: KubeConfig,
  { user, cluster }: { readonly user: Entry; readonly cluster: Entry },
  surroundings: Surroundings,
  timeoutSeconds: number,
): Login {
  const { fields, folder } = user;
  const tokenFile = stringAt(fields, 'tokenFile');
  const isStated = ['token', 'username', 'client-certificate', 'client-certificate-data'].some((key) => fields[key]);
  let credential = async (): Promise<Credential> => ({});
  if (tokenFile) credential = () => tokenIn(resolve(folder, tokenFile));
  else if (isMapping(fields.exec) && !isStated) {
    const plugin = { exec: fields.exec, folder, describeCluster: () => forPlugin(cluster) };
    credential = loginPlugin(plugin, surroundings, timeoutSeconds);
  }

  const agents = new Map<string | undefined, RequestOptions['agent']>();
  return async () => {
    const { token, cert, key } = await credential();
    const options: RequestOptions = { cert, key, headers: impersonationOf(fields) };
    await withinSeconds(timeoutSeconds, config.applyToHTTPSOptions(options));
    // The library makes an agent for each request, which would cost a TLS handshake every time.
    if (!agents.has(cert)) agents.set(cert, keptAlive(options.agent));
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    return { ...options, headers, agent: agents.get(cert) };
  };
}

/** An idle connection is closed, as a firewall may drop it unseen while the user reads a plan. */
function keptAlive(agent: RequestOptions['agent']): RequestOptions['agent'] {
  if (typeof agent !== 'object') return agent;
  const options: object = Reflect.get(agent, 'options');
  return Object.assign(agent, { keepAlive: true, options: { ...options, timeout: IDLE_MILLISECONDS } });
}

/** Read for each request, as whoever writes it replaces the token before it expires. */
async function tokenIn(path: string): Promise<Credential> {
  const token = await readFile(path, 'utf8').catch((error) => {
    throw asInputError(error, `cannot read its tokenFile ${path}`);
  });
  if (!/^\s*[!-~]+\s*$/.test(token)) throw new Error(`its tokenFile ${path} does not hold one token in UTF-8`);
  return { token: token.trim() };
}

/** The library sends `as` itself. */
function impersonationOf(user: Mapping): Record<string, string[]> {
  const extras = Object.keys(mappingAt(user, 'as-user-extra')).map((key): [string, readonly unknown[]] => [
    `Impersonate-Extra-${encodeURIComponent(key)}`,
    listAt(user, 'as-user-extra', key),
  ]);
  const headers = Object.entries({
    'Impersonate-Uid': user['as-uid'] ? [user['as-uid']] : [],
    'Impersonate-Group': listAt(user, 'as-groups'),
  });
  return Object.fromEntries([...headers, ...extras].map(([name, values]) => [name, values.map(String)]));
}

function forPlugin({ fields, folder }: Entry): Mapping {
  const { extensions: _, 'certificate-authority': file, ...cluster } = fields;
  const extension = listAt(fields, 'extensions').find((it) => stringAt(it, 'name') === PLUGIN_EXTENSION);
  const authority = typeof file === 'string' ? readFileSync(resolve(folder, file), 'base64') : undefined;
  return { 'certificate-authority-data': authority, ...cluster, config: valueAt(extension, 'extension') };
}

/** The library's other logins cannot be cancelled. */
function withinSeconds(seconds: number, work: Promise<void>): Promise<void> {
  return new Promise((done, fail) => {
    AbortSignal.timeout(seconds * 1000).addEventListener('abort', () =>
      fail(new Error(`no answer within ${seconds} s`)),
    );
    work.then(done, fail);
  });
}
