import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** The routes that recovery calls in an app without our additions, over records in memory. `interfere` may answer instead. */
export async function startWeb() {
  const web = { datapoints: new Map(), analyses: new Map(), requests: [], interfere: () => false };

  function answer(method, { pathname, searchParams }, body) {
    const [, collection, id, member] = pathname
      .replace(/\.json$/, '')
      .split('/')
      .map(decodeURIComponent);
    if (collection === 'additions') return [404];
    if (collection === 'facts') return web.facts ? [200, web.facts] : [404];
    if (collection === 'analyses' && member === 'status') {
      const data_points = [...web.datapoints.values()].filter(
        ({ analysis_id, status }) => analysis_id === id && status === searchParams.get('jobs'),
      );
      return [200, web.analyses.has(id) ? { analysis: { ...web.analyses.get(id), data_points } } : { analyses: [] }];
    }
    if (id === 'status') {
      const rows = [...web.datapoints.values()].filter(({ status }) => status === searchParams.get('jobs'));
      const brief = ({ _id, analysis_id, status }) => ({ _id, id: _id, analysis_id, status, status_message: '' });
      return [200, { data_points: rows.map(brief) }];
    }
    if (!web.datapoints.has(id)) return [422, { error: 'No Datapoint' }];
    if (method === 'GET') return [200, { data_point: web.datapoints.get(id) }];
    Object.assign(web.datapoints.get(id), JSON.parse(body).data_point);
    return [204];
  }

  const server = createServer(async (request, response) => {
    const body = await text(request);
    const line = `${request.method} ${request.url}`;
    web.requests.push(line);
    if (await web.interfere(line, response)) return;
    const [code, result] = answer(request.method, new URL(request.url, 'http://web'), body);
    response.writeHead(code).end(JSON.stringify(result));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(web, { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close() });
}
