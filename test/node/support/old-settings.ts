import { objectsIn, releasedYaml } from '../../support/released.js';
import { containerOf, find } from '../../support/synth.js';

/** What the first release wrote for `local` with these settings, in the site's namespace. For controls. */
export function oldSettings(site, { version = '3.11.0', minReplicas = 2, maxReplicas = 2 } = {}) {
  const yaml = releasedYaml('local')
    .replaceAll('namespace: openstudio-server', `namespace: ${site.namespace}`)
    .replaceAll(':3.11.0', `:${version}`);
  const objects = objectsIn(yaml).filter(({ kind }) => kind !== 'Namespace');
  Object.assign(find(objects, 'HorizontalPodAutoscaler').spec, { minReplicas, maxReplicas });
  const requestQueue = containerOf(objects, 'web').env.find(({ name }) => name === 'MAX_REQUESTS');
  requestQueue.value = String(Math.ceil(maxReplicas * 1.05));
  return objects;
}
