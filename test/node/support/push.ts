import { randomUUID } from 'node:crypto';
import { configOf, layerOf, sha256 } from './image-archive.js';

async function send(url, method, body, type = 'application/octet-stream') {
  const response = await fetch(url, { method, body, headers: { 'content-type': type } });
  if (!response.ok) throw new Error(`${method} ${url}: ${response.status} ${await response.text()}`);
  return response;
}

/** Pushes an image that no node has yet to the registry at `host`. Its container prints the word that this gives. */
export async function pushImage(host, repository, tag) {
  const word = randomUUID();
  const base = `http://${host}/v2/${repository}`;
  const upload = async (content, mediaType) => {
    const digest = `sha256:${sha256(content)}`;
    const url = new URL((await send(`${base}/blobs/uploads/`, 'POST')).headers.get('location'), base);
    url.searchParams.set('digest', digest);
    await send(url, 'PUT', content);
    return { mediaType, digest, size: Buffer.byteLength(content) };
  };
  const layer = layerOf({});
  const config = configOf({ cmd: ['echo', word] }, tag, layer);
  const manifest = {
    schemaVersion: 2,
    mediaType: 'application/vnd.oci.image.manifest.v1+json',
    config: await upload(config, 'application/vnd.oci.image.config.v1+json'),
    layers: [await upload(layer, 'application/vnd.oci.image.layer.v1.tar')],
  };
  await send(`${base}/manifests/${tag}`, 'PUT', JSON.stringify(manifest), manifest.mediaType);
  return word;
}
