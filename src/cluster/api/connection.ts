import { addAbortListener } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest, type RequestOptions } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { InputError } from '../../manifests/input-error.js';
import type { Context } from './kubeconfig.js';

export interface Request {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  readonly path: string;
  readonly query?: Readonly<Record<string, string>>;
  readonly body?: unknown;
  readonly contentType?: string;
}

export interface Response {
  readonly status: number;
  /** Undefined unless it is JSON. */
  readonly body: unknown;
}

const TOO_MANY_REQUESTS = 429;

/** Requests to one API server. Each ends within the timeout, and is repeated meanwhile if the server is too busy. */
export class Connection {
  readonly server: string;

  constructor(
    private readonly context: Context,
    private readonly timeoutSeconds: number,
  ) {
    this.server = context.server;
  }

  async send({ method, path, query, body, contentType = 'application/json' }: Request): Promise<Response> {
    const login = await this.logIn();
    const deadline = Date.now() + this.timeoutSeconds * 1000;
    const signal = AbortSignal.timeout(this.timeoutSeconds * 1000);
    const headers = {
      ...login.headers,
      accept: 'application/json',
      'accept-encoding': 'gzip',
      'content-type': contentType,
    };
    const options = { ...login, method, signal, headers };
    for (;;) {
      const response = await this.exchange(`${path}?${new URLSearchParams(query)}`, options, body).catch((error) => {
        const reason = signal.aborted ? `no answer within ${this.timeoutSeconds} s` : firstLineOf(error);
        throw new InputError(`cannot reach the cluster at ${this.server}${this.route()}: ${reason}`);
      });
      if (response.status === 401) {
        throw new InputError(`the cluster at ${this.server} refused the login, which may have expired; log in again`);
      }
      if (response.status !== TOO_MANY_REQUESTS) return response;
      if (Date.now() + response.retryAfterMs >= deadline) {
        throw new InputError(`the cluster at ${this.server} is too busy to answer; give a longer --request-timeout`);
      }
      await sleep(response.retryAfterMs);
    }
  }

  private route(): string {
    const { proxy } = this.context;
    return proxy && URL.canParse(proxy) ? ` through the proxy ${new URL(proxy).host}` : '';
  }

  private logIn(): Promise<RequestOptions> {
    return this.context.login().catch((error) => {
      // A JSON error would quote what a plugin printed, which may be a token.
      const reason = error instanceof SyntaxError ? 'its plugin printed no credential' : firstLineOf(error);
      throw new InputError(`the login of context '${this.context.name}' failed: ${reason}; log in again`);
    });
  }

  private async exchange(path: string, options: RequestOptions & { signal: AbortSignal }, body: unknown) {
    const request = this.server.startsWith('http:') ? httpRequest : httpsRequest;
    const payload = body === undefined ? '' : JSON.stringify(body);
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      // A request that still waits for its proxy does not heed the signal.
      const giveUp = addAbortListener(options.signal, reject);
      request(this.server + path, options, resolve)
        .on('error', reject)
        .on('socket', () => giveUp[Symbol.dispose]())
        .setHeader('content-length', Buffer.byteLength(payload))
        .end(payload);
    });
    const { statusCode: status = 0, headers } = response;
    const bytes = await buffer(response);
    const answer = String(headers['content-encoding'] === 'gzip' ? await promisify(gunzip)(bytes) : bytes);
    const isJson = headers['content-type']?.startsWith('application/json');
    const parsed: unknown = isJson && answer ? JSON.parse(answer) : undefined;
    return { status, body: parsed, retryAfterMs: Math.max(1, Number(headers['retry-after']) || 0) * 1000 };
  }
}

function firstLineOf(error: unknown): string {
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
  return (cause instanceof Error ? cause.message : String(cause)).trim().split('\n')[0] || 'no reason given';
}
