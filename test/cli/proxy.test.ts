import { expect, test } from 'vitest';
import { proxyFor } from '../../src/cluster/api/proxy.js';

const PROXY = 'http://proxy.example:3128';

test.each([
  ['https://api.corp.example', '', true],
  ['https://api.corp.example', '*', false],
  ['https://api.corp.example', 'other.example, CORP.example', false],
  ['https://api.corp.example', '.corp.example', false],
  ['https://api.corp.example', '*.corp.example', false],
  ['https://corp.example', '.corp.example', true],
  ['https://notcorp.example', 'corp.example', true],
  ['https://corp.example', 'corp.example:443', false],
  ['https://corp.example:6443', 'corp.example:443', true],
  ['https://192.0.2.7:6443', '192.0.2.7', false],
  ['https://192.0.2.7:6443', '192.0.2.0/24', false],
  ['https://192.0.2.7:6443', '198.51.100.0/24,192.0.2.0/99,2.7', true],
  ['https://[2001:db8::1]:6443', '2001:db8::/32', false],
  ['https://[2001:db8::1]:6443', '[2001:db8::1]:6443', false],
  ['https://localhost:6443', '', false],
  ['https://127.0.0.1:6443', '', false],
  ['https://[::1]:6443', '', false],
  ['http://api.corp.example', '', false],
])('%s with NO_PROXY=%s goes through HTTPS_PROXY: %s', (server, NO_PROXY, isProxied) => {
  expect(proxyFor(server, { HTTPS_PROXY: PROXY, NO_PROXY })).toBe(isProxied ? PROXY : undefined);
});

test('a proxy may be named in lower case, and without a scheme', () => {
  expect(proxyFor('https://corp.example', { https_proxy: 'proxy.example:3128' })).toBe(PROXY);
});

test('a malformed proxy is named, but not quoted', () => {
  expect(() => proxyFor('https://corp.example', { HTTPS_PROXY: 'http://me:hunter2@a b' })).toThrow(
    /^HTTPS_PROXY is not a URL; write it as http:\/\/proxy.example:3128$/,
  );
});
