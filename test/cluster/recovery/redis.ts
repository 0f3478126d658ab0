import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { freePorts, startDaemon } from '../support/daemon.js';

export const PASSWORD = 'p4ssword';

const encode = (words) =>
  `*${words.length}\r\n${words.map((word) => `$${Buffer.byteLength(word)}\r\n${word}\r\n`).join('')}`;

/** A real Redis behind a relay, which awaits `before` with each command that the script sends. */
export async function startRedis(folder) {
  const [port] = await freePorts(1);
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--requirepass', PASSWORD, '--save', ''];
  const daemon = startDaemon('redis-server', args, folder);
  const redis = {
    port,
    before: () => {},
    commands: [],
    /** The raw replies. */
    send: (...commands) =>
      text(connect(port, '127.0.0.1').end([['AUTH', PASSWORD], ...commands, ['QUIT']].map(encode).join(''))),
  };
  await daemon.until(() => redis.send().then(Boolean, () => false));

  const relay = createServer((client) => {
    const server = connect(port, '127.0.0.1');
    server.pipe(client).on('error', () => server.destroy());
    server.on('error', () => client.destroy());
    client.on('close', () => server.destroy());
    client.on('data', async (data) => {
      const command = String(data)
        .replace(/[*$]\d+\r\n/g, '')
        .replaceAll('\r\n', ' ')
        .trim();
      redis.commands.push(command);
      await redis.before(command, client);
      server.write(data);
    });
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  return Object.assign(redis, {
    url: `redis://127.0.0.1:${relay.address().port}`,
    stop: () => Promise.all([relay.close(), daemon.stop()]),
  });
}
