import { DATA_PATH } from '../contract.js';
import { mirroredImage } from '../images.js';
import type { Installation } from '../installation.js';
import type { Component } from './parts.js';
import { placementOf } from './placement.js';
import { withDefaultRequests } from './sizing.js';

/** A component's pod, with the installation's settings and the user's laid over it. */
export function podOf(installation: Installation, component: Component) {
  const { settings, container, pod = {}, uses = [], account, requests } = component;
  const { labels, affinity, tolerations, ...placement } = placementOf(installation, component);
  const shared = uses.includes('sharedVolume') ? [installation.sharedVolume] : [];
  return {
    ...pod,
    ...placement,
    affinity: unlessEmpty(affinity),
    tolerations: unlessEmpty(tolerations),
    podLabels: { ...settings.podLabels, ...labels },
    podAnnotations: unlessEmpty({ ...pod.podAnnotations, ...settings.podAnnotations }),
    automountServiceAccountToken: account !== undefined,
    enableServiceLinks: false,
    imagePullSecrets: installation.imagePullSecrets,
    volumes: unlessEmpty([
      ...shared.map(({ claimName }) => ({ name: 'nfs', persistentVolumeClaim: { claimName } })),
      ...(pod.volumes ?? []),
    ]),
    initContainers: pod.initContainers?.map((init) => ({
      ...init,
      image: mirroredImage(installation.imageMirror, undefined, init.image),
    })),
    containers: [
      {
        ...container,
        name: settings.containerName ?? container.name,
        image: mirroredImage(installation.imageMirror, settings.image, container.image),
        imagePullPolicy: settings.imagePullPolicy ?? 'IfNotPresent',
        env: unlessEmpty({ ...container.env, ...settings.env }),
        resources: withDefaultRequests(settings.resources, requests),
        volumeMounts: unlessEmpty([
          ...shared.map(() => ({ name: 'nfs', mountPath: DATA_PATH })),
          ...(container.volumeMounts ?? []),
        ]),
      },
    ],
  };
}

function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}
