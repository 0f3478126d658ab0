import { namespacesOf } from './namespaces.js';
import { startNode } from './start.js';

const folder = process.env.NODE_FOLDER;
await startNode(namespacesOf(folder), { isShared: true });
process.stdout.write(`export TEST_NODE=${folder}\n`);
