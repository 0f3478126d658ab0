import { isAutoscaled } from '../workload/scaling/replica-owner.js';
import { type ComponentSettings, type Requests, withDefaultRequests } from './component.js';
import type { WorkerAutoscaling } from './components/worker-scaling.js';
import type { OpenStudioServerProps } from './server-props.js';

export const LOCAL_CLAIM_SIZE = '10Gi';

/** Smaller defaults, which leave room for Kubernetes itself on a node of 4 CPUs and 8 GiB. */
export function withLocalDefaults(props: OpenStudioServerProps): OpenStudioServerProps {
  const { web = {}, worker = {}, database = {}, queue = {}, rserve = {} } = props;
  const hasCount = isAutoscaled<WorkerAutoscaling>(worker) || worker.replicas !== undefined;
  return {
    ...props,
    web: requesting(web, { cpu: '500m', memory: '1536Mi' }),
    database: requesting(database, { cpu: '250m', memory: '1Gi' }),
    queue: requesting(queue, { cpu: '100m', memory: '256Mi' }),
    rserve: requesting(rserve, { cpu: '250m', memory: '512Mi' }),
    worker: hasCount ? worker : { ...worker, replicas: undefined, autoscaling: { minReplicas: 1, maxReplicas: 2 } },
  };
}

function requesting<Settings extends ComponentSettings>(settings: Settings, requests: Requests): Settings {
  return { ...settings, resources: withDefaultRequests(settings.resources, requests) };
}
