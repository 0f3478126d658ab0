import { once } from 'node:events';
import { createServer } from 'node:http';
import { request } from 'node:https';
import { onTestFinished } from 'vitest';

/**
 * Passes requests on to the control plane, and returns a kubeconfig that goes through it. `beforeWrite` is awaited
 * before each request that would store something; if it gives false, the connection is cut instead.
 */
export async function relayTo(cluster, beforeWrite) {
  const server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const isWrite = method !== 'GET' && !/dryRun=All|selfsubjectaccessreviews/.test(url);
    if (isWrite && (await beforeWrite({ method, url })) === false) return incoming.socket.destroy();
    incoming.pipe(
      request(cluster.server + url, { method, headers, rejectUnauthorized: false }, (answer) =>
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return cluster.kubeconfigFor(cluster.adminToken, `http://127.0.0.1:${server.address().port}`);
}
