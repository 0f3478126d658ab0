import { eventually } from './eventually.js';

/** The pods that have no reason to leave, by name. */
export async function podNames(site, ...apps) {
  const pods = (await Promise.all(apps.map((app) => site.pods(app)))).flat();
  return pods.filter(({ metadata }) => !metadata.deletionTimestamp).map(({ metadata }) => metadata.name);
}

export function leaving(site, pod) {
  return eventually(async () => {
    if (!(await site.get(`pod/${pod}`)).metadata.deletionTimestamp)
      throw new Error(`${pod} has not been told to leave`);
  });
}

export function gone(site, ...pods) {
  return site.kubectl('wait', '--for=delete', '--timeout=300s', ...pods.map((pod) => `pod/${pod}`));
}

export async function restarts(site, app) {
  return (await site.pods(app)).reduce((sum, { status }) => sum + (status.containerStatuses?.[0].restartCount ?? 0), 0);
}

/** The command lines in a pod that start like this. */
export async function processes(site, pod, start) {
  return (await site.exec(pod, 'ps', '-eo', 'args')).split('\n').filter((line) => line.startsWith(start));
}
