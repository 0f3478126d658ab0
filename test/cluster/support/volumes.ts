import { find } from '../../support/synth.js';

/** Makes a volume for each claim as a provisioner does, with the policy of its class. */
export async function provideVolumes(cluster, namespace) {
  const itemsOf = async (kind) => (await cluster.get(kind, namespace)).items;
  const classes = await itemsOf('storageclasses');
  const nfs = (await itemsOf('services')).find(({ metadata }) => metadata.name.endsWith('-provisioner'));
  const volumes = (await itemsOf('persistentvolumeclaims')).map(({ metadata: { name, uid }, spec }) => {
    const { reclaimPolicy, provisioner } = find(classes, 'StorageClass', spec.storageClassName);
    return {
      apiVersion: 'v1',
      kind: 'PersistentVolume',
      metadata: { name: `${namespace}-${name}`, annotations: { 'pv.kubernetes.io/provisioned-by': provisioner } },
      spec: {
        accessModes: spec.accessModes,
        capacity: spec.resources.requests,
        storageClassName: spec.storageClassName,
        persistentVolumeReclaimPolicy: reclaimPolicy,
        claimRef: { namespace, name, uid },
        ...(spec.storageClassName === 'nfs'
          ? { nfs: { server: nfs.spec.clusterIP, path: '/export/a' } }
          : { csi: { driver: provisioner, volumeHandle: name } }),
      },
    };
  });
  await cluster.apply(volumes, ['--server-side', '--field-manager=provisioner']);
  await cluster.kubectl(['-n', namespace, 'wait', 'pvc', '--all', '--for=jsonpath={.status.phase}=Bound']);
}
