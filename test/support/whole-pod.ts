const requests = { requests: { cpu: 0.25 } };

/** Props with the parts of a pod that cdk8s-plus's bindings lack or rename, and those that the server fills in. */
export const wholePod = {
  initContainers: [
    {
      name: 'proxy',
      image: 'example/proxy:1',
      restartPolicy: 'Always',
      resources: requests,
      ports: [{ containerPort: 15000, hostIP: '127.0.0.1', hostPort: 15000 }],
      startupProbe: { tcpSocket: { port: 15000 } },
    },
  ],
  containers: [
    {
      name: 'app',
      image: 'example/app:1',
      resources: requests,
      env: {
        CORES: { resourceFieldRef: { resource: 'requests.cpu' } },
        MEBIBYTES: { resourceFieldRef: { resource: 'requests.memory', divisor: '1024Ki' } },
      },
      lifecycle: { preStop: { sleep: { seconds: 5 } } },
      volumeMounts: [{ name: 'facts', mountPath: '/facts', readOnly: true, recursiveReadOnly: 'IfPossible' }],
      securityContext: { appArmorProfile: { type: 'RuntimeDefault' } },
    },
  ],
  volumes: [
    { name: 'facts', downwardAPI: { items: [{ path: 'labels', fieldRef: { fieldPath: 'metadata.labels' } }] } },
    {
      name: 'identity',
      projected: {
        sources: [
          { serviceAccountToken: { path: 'token' } },
          { configMap: { name: 'authority' } },
          {
            downwardAPI: {
              items: [{ path: 'cpu', resourceFieldRef: { containerName: 'app', resource: 'limits.cpu' } }],
            },
          },
        ],
      },
    },
    {
      name: 'scratch',
      ephemeral: {
        volumeClaimTemplate: {
          metadata: { labels: { use: 'scratch' } },
          spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1.5Gi' } } },
        },
      },
    },
  ],
  hostAliases: [{ ip: '192.0.2.7', hostnames: ['licence.example'] }],
  dnsConfig: { options: [{ name: 'ndots', value: '2' }] },
  setHostnameAsFQDN: false,
  hostIPC: true,
  serviceAccountName: 'default',
  autoscaling: { minReplicas: 1, maxReplicas: 2 },
};
