import { resolve } from 'node:path';

/** KEDA's own definitions from the folder in CRD_DIR, else the project's small schema of them. No operator runs. */
export async function installKedaDefinitions(cluster) {
  const source = process.env.CRD_DIR || resolve(import.meta.dirname, '../../../imports/keda.schema.yaml');
  await cluster.kubectl(['apply', '--server-side', '-f', source]);
  await cluster.until(['get', 'scaledobjects,triggerauthentications']);
}
