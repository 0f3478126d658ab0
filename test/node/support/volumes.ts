export const volumesOf = (namespace) => `/var/lib/volumes/${namespace}`;

/** Does a provisioner's work: an empty folder on the node for each claim that has none yet. */
export async function provideVolumes(node, namespace, claims) {
  if (claims.length === 0) return;
  const pathOf = ({ metadata }) => `${volumesOf(namespace)}/${metadata.name}`;
  await node.host.run(['mkdir', '-p', '--mode=777', ...claims.map(pathOf)]);
  const volumes = claims.map((claim) => ({
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name: `${namespace}-${claim.metadata.name}`, labels: { 'test/site': namespace } },
    spec: {
      accessModes: claim.spec.accessModes,
      capacity: claim.spec.resources.requests,
      storageClassName: claim.spec.storageClassName,
      claimRef: { namespace, name: claim.metadata.name },
      hostPath: { path: pathOf(claim) },
    },
  }));
  const existing = (await node.kubectl(['get', 'persistentvolumes', '-o', 'name'])).split('\n');
  const missing = volumes.filter(({ metadata }) => !existing.includes(`persistentvolume/${metadata.name}`));
  if (missing.length > 0) await node.apply(missing);
}
