import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest, type RequestOptions } from 'node:https';
import { text } from 'node:stream/consumers';
import type { KubeConfig } from '@kubernetes/client-node';
import { InputError } from '../../manifests/input-error.js';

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

/** Requests to one API server, each of which ends within the timeout, login included. */
export class Connection {
  readonly server: string;

  constructor(
    private readonly config: KubeConfig,
    private readonly timeoutSeconds: number,
  ) {
    this.server = config.getCurrentCluster()?.server ?? '';
  }

  async send({ method, path, query, body, contentType = 'application/json' }: Request): Promise<Response> {
    const signal = AbortSignal.timeout(this.timeoutSeconds * 1000);
    const options = { method, signal, headers: { accept: 'application/json', 'content-type': contentType } };
    await this.logIn(options, signal);
    const response = await this.exchange(`${path}?${new URLSearchParams(query)}`, options, body).catch((error) => {
      const reason = signal.aborted ? `no answer within ${this.timeoutSeconds} s` : firstLineOf(error);
      throw new InputError(`cannot reach the cluster at ${this.server}: ${reason}`);
    });
    if (response.status !== 401) return response;
    throw new InputError(`the cluster at ${this.server} refused the login, which may have expired; log in again`);
  }

  /** A credential plugin may wait for a browser, and cannot be cancelled. */
  private async logIn(options: RequestOptions, signal: AbortSignal): Promise<void> {
    try {
      await new Promise<void>((resolve, reject) => {
        signal.addEventListener('abort', () => reject(new Error(`no answer within ${this.timeoutSeconds} s`)));
        this.config.applyToHTTPSOptions(options).then(resolve, reject);
      });
    } catch (error) {
      // A JSON error would quote what the plugin printed, which may be a token.
      const reason = error instanceof SyntaxError ? 'its plugin printed no credential' : firstLineOf(error);
      throw new InputError(`the login of context '${this.config.currentContext}' failed: ${reason}; log in again`);
    }
  }

  private async exchange(path: string, options: RequestOptions, body: unknown): Promise<Response> {
    const request = this.server.startsWith('http:') ? httpRequest : httpsRequest;
    const payload = body === undefined ? '' : JSON.stringify(body);
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(this.server + path, options, resolve)
        .on('error', reject)
        .setHeader('content-length', Buffer.byteLength(payload))
        .end(payload);
    });
    const answer = await text(response);
    const isJson = response.headers['content-type']?.startsWith('application/json');
    return { status: response.statusCode ?? 0, body: isJson && answer ? JSON.parse(answer) : undefined };
  }
}

function firstLineOf(error: unknown): string {
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
  return (cause instanceof Error ? cause.message : String(cause)).trim().split('\n')[0] || 'no reason given';
}
