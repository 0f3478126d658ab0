// restic tunes a new repository's key to take half a second of CPU, and each backup opens it a dozen times.
// The format: https://restic.readthedocs.io/en/stable/100_references.html#keys-encryption-and-mac
import { createCipheriv, createDecipheriv, createHash, randomBytes, scryptSync } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { volumesOf } from './volumes.js';

const CHEAP = { N: 2, r: 1, p: 1 };
const BLOCK = 16;

function derive(password, { salt, N, r, p }) {
  const bytes = scryptSync(password, Buffer.from(salt, 'base64'), 64, { N, r, p, maxmem: 2 ** 28 });
  return { cipherKey: bytes.subarray(0, 32), nonceKey: bytes.subarray(32, 48), factor: bytes.subarray(48) };
}

const littleEndian = (bytes) => bytes.reduceRight((number, byte) => (number << 8n) + BigInt(byte), 0n);

/** Node has it only as part of ChaCha20. */
function poly1305Aes({ nonceKey, factor }, nonce, message) {
  const r = littleEndian(factor) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  let sum = 0n;
  for (let start = 0; start < message.length; start += BLOCK) {
    sum = ((sum + littleEndian([...message.subarray(start, start + BLOCK), 1])) * r) % (2n ** 130n - 5n);
  }
  sum += littleEndian(createCipheriv('aes-128-ecb', nonceKey, null).update(nonce));
  return Buffer.from(Array.from({ length: BLOCK }, (_, index) => Number((sum >> BigInt(8 * index)) & 255n)));
}

function cheapCopyOf(key, password) {
  const data = Buffer.from(key.data, 'base64');
  const decipher = createDecipheriv('aes-256-ctr', derive(password, key).cipherKey, data.subarray(0, BLOCK));
  const masterKey = decipher.update(data.subarray(BLOCK, -BLOCK));

  const copy = { ...key, ...CHEAP };
  const [keys, nonce] = [derive(password, copy), randomBytes(BLOCK)];
  const sealed = createCipheriv('aes-256-ctr', keys.cipherKey, nonce).update(masterKey);
  const signed = Buffer.concat([nonce, sealed, poly1305Aes(keys, nonce, sealed)]);
  return JSON.stringify({ ...copy, data: signed.toString('base64') });
}

/** Once a backup has made a repository on the claim `backups`, lets the same password open it at once. */
export async function cheapenKey(site, password) {
  const folder = join(site.volume('backups'), 'keys');
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const key = JSON.parse(readFileSync(join(folder, name), 'utf8'));
    if (key.N === CHEAP.N) continue;
    const copy = cheapCopyOf(key, password);
    const replace = 'cd "$0"; cat >"$1"; mv "$1" "$2"';
    const names = [name, createHash('sha256').update(copy).digest('hex')];
    await site.node.host.run(['sh', '-ec', replace, `${volumesOf(site.namespace)}/backups/keys`, ...names], copy);
  }
}
