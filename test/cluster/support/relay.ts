import { once } from 'node:events';
import { createServer } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * Passes requests on to the control plane, and returns a kubeconfig that goes through it. `beforeWrite` is awaited
 * before each request that would store something; if it gives false, the connection is cut instead. No pod runs
 * here, so `app`, if given, answers for the Service web: it takes a path with its query, and gives JSON.
 */
export async function relayTo(cluster, beforeWrite, app) {
  const agent = new Agent({ keepAlive: true, rejectUnauthorized: false });
  const server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const route = app && /\/services\/web:80\/proxy(.*)/.exec(url)?.[1];
    if (route) return outgoing.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(app(route)));
    const body = await text(incoming);
    const isDryRun = url.includes('dryRun=All') || (method === 'DELETE' && body.includes('"dryRun"'));
    const isWrite = method !== 'GET' && !isDryRun && !url.includes('selfsubjectaccessreviews');
    if (isWrite && (await beforeWrite({ method, url })) === false) return incoming.socket.destroy();
    request(cluster.server + url, { method, headers, agent }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    ).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
    agent.destroy();
  });
  return cluster.kubeconfigFor(cluster.adminToken, `http://127.0.0.1:${server.address().port}`);
}
