import { loadImages, loadImagesApart } from './images.js';
import { namespacesOf } from './namespaces.js';
import { connect } from './node.js';
import { startNode } from './start.js';

/** Vitest's global setup: starts the node, unless the run shares one, and gives it the images. */
export async function setup() {
  if (!process.env.NODE_FOLDER) throw new Error('run these tests with "npm run test:node"');
  if (process.env.TEST_NODE) {
    process.env.IMAGE_SET = await loadImagesApart(connect());
    return;
  }
  const stop = await startNode(namespacesOf(process.env.NODE_FOLDER));
  await loadImages(connect());
  return stop;
}
