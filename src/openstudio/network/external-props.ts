import { BlockList, isIP, SocketAddress } from 'node:net';
import * as z from 'zod';
import { DNS_SUBDOMAIN } from '../../kubernetes/names.js';
import type { NotAllowed } from '../../props/exclusive.js';
import { port } from '../../props/fields.js';
import { schemaOf } from '../../props/schema-of.js';
import { refuse } from '../../props/validate.js';
import { SERVICES } from '../app/contract.js';
import type { DatabaseSettings } from '../workloads/stores/database.js';
import type { QueueSettings } from '../workloads/stores/queue.js';

/** A server of yours. The app uses neither TLS nor a list of hosts, and takes the login from the credentials Secret. */
export interface ExternalServer {
  /** Its full host name, or its IP address. */
  readonly host: string;
  /**
   * Its port. With any port but the default, `host` must be an IP address.
   * @default 27017 for MongoDB, 6379 for Redis
   */
  readonly port?: number;
}

/** A store outside the cluster, which has no pod and no disk here. */
export interface ExternalStore {
  /**
   * A server of yours, in place of the pod and its disk. No other setting goes with it.
   * @default a pod in the cluster
   */
  readonly external: ExternalServer;
}

/** A store that runs in the cluster. */
export interface NotExternal {
  readonly external?: never;
}

/**
 * None of a pod's settings. Each keeps its type too, so that code can read it without asking which kind it has.
 * A number cannot also be text, so it carries the reason as a key.
 */
export type Without<Settings, Reason extends string = NotAllowed<'an external store has no pod or disk'>> = {
  readonly [Key in keyof Settings]?: Settings[Key] & (number extends Settings[Key] ? Record<Reason, never> : Reason);
};

/** MongoDB, as a pod or outside the cluster. */
export type Database = (DatabaseSettings & NotExternal) | (ExternalStore & Without<DatabaseSettings>);

/** Redis, as a pod or outside the cluster. */
export type Queue = (QueueSettings & NotExternal) | (ExternalStore & Without<QueueSettings>);

export type StoreKey = 'database' | 'queue';

const HOST_NAME = new RegExp(`^${DNS_SUBDOMAIN}$`);

/** What Kubernetes refuses as an endpoint: each pod or node has such an address of its own. */
function isLocal(address: string): boolean {
  const local = new BlockList();
  for (const range of [
    '0.0.0.0/32',
    '127.0.0.0/8',
    '169.254.0.0/16',
    '224.0.0.0/24',
    '::/127',
    'fe80::/10',
    'ff02::/16',
  ]) {
    const [first = '', bits] = range.split('/');
    local.addSubnet(first, Number(bits), isIP(first) === 6 ? 'ipv6' : 'ipv4');
  }
  return local.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

function problemWith(host: string): string | undefined {
  if (isIP(host) ? isLocal(host) : host === 'localhost') {
    return 'which pods cannot reach; expected the address that the server has on the network';
  }
  if (isIP(host) === 6 && /[%.]/.test(host + new SocketAddress({ address: host, family: 'ipv6' }).address)) {
    return 'expected a plain IPv4 or IPv6 address, with no zone and not the one inside the other';
  }
  if (isIP(host)) return undefined;
  if (/^(rediss|mongodb\+srv):/.test(host))
    return 'but the app cannot use TLS; expected a plain server, by its host alone';
  if (host.length > 253 || !HOST_NAME.test(host) || /^[\d.]+$/.test(host)) {
    return "expected one lower-case host name or IP address, such as 'store.example.org', with no scheme, login or port";
  }
  // The name is resolved as written, with none of a pod's search domains.
  if (!host.includes('.') || host.endsWith('.svc')) {
    return "expected the full name, such as 'store.data.svc.cluster.local' for a Service";
  }
  return undefined;
}

export function externalServer(store: StoreKey) {
  const standardPort = SERVICES[store].port;
  return schemaOf<ExternalServer>()({ host: z.string(), port: port.optional() }).superRefine((server, context) => {
    const problem = problemWith(server.host);
    if (problem) refuse(context, ['host'], problem);
    if (isIP(server.host) || (server.port ?? standardPort) === standardPort) return;
    refuse(
      context,
      ['port'],
      `but the app always calls a host name on port ${standardPort}; give an IP address as host`,
    );
  });
}

export function checkExternalAlone(settings: Readonly<Record<string, unknown>>, context: z.RefinementCtx): void {
  if (settings.external === undefined) return;
  for (const [key, value] of Object.entries(settings)) {
    if (key === 'external' || value === undefined) continue;
    refuse(context, [key], 'but an external store has no pod or disk; remove this, or external');
  }
}
