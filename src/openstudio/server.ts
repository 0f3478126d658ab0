import { k8s } from 'cdk8s-plus-28';
import { Construct } from 'constructs';
import { retained } from '../kubernetes/retention.js';
import { validate } from '../props/validate.js';
import { AutoscaledDeployment } from '../workload/autoscaled-deployment.js';
import { DEFAULT_KEDA_NAMESPACE, ReplicaGuard } from '../workload/guard/replica-guard.js';
import { ClusterManifest } from '../workload/manifest.js';
import { addDiskClass, addPriorityClasses, DISK_CLASS_NAME, PRIORITY_CLASSES } from './cluster-classes.js';
import type { ComponentSettings } from './component.js';
import { addDatabase, addQueue } from './components/data-stores.js';
import { addJumpPod } from './components/jump-pod.js';
import { addRserve } from './components/rserve.js';
import { OpenStudioWeb } from './components/web.js';
import { addWebBackground, backgroundProcesses } from './components/web-background.js';
import { OpenStudioWorker } from './components/worker.js';
import { triggerTypes, workerCeiling } from './components/worker-scaling.js';
import { SERVICES } from './contract.js';
import { type Installation, installationOf } from './installation.js';
import { LOCAL_CLAIM_SIZE, withLocalDefaults } from './local-profile.js';
import { addNetworkPolicy } from './network/network-policy.js';
import { type OpenStudioServerProps, serverProps } from './server-props.js';
import type { ClaimDefaults } from './storage/claim.js';
import { addSharedStorage, defaultSharedStorage, onSharedNode } from './storage/shared-storage.js';

/** A whole OpenStudio Server. It needs a namespace to itself, and the credentials Secret in it. */
export class OpenStudioServer extends Construct {
  readonly web: AutoscaledDeployment;
  readonly worker: AutoscaledDeployment;
  readonly webBackground: AutoscaledDeployment;
  readonly rserve: AutoscaledDeployment;
  readonly database: AutoscaledDeployment;
  readonly queue: AutoscaledDeployment;

  constructor(scope: Construct, id: string, given: OpenStudioServerProps) {
    validate(`OpenStudioServer '${id}'`, serverProps, given);
    super(scope, id);
    const props = given.provider === 'local' ? withLocalDefaults(given) : given;
    const installation = installationOf(this, props);
    const { provider, exposure, kedaNamespace = DEFAULT_KEDA_NAMESPACE } = props;
    const storage = props.sharedStorage ?? defaultSharedStorage(props);
    const disk = diskDefaults(props);
    const maxWorkers = workerCeiling(props.worker ?? {});
    const processes = backgroundProcesses(props);

    this.addFoundation(installation, props);
    const sharedClaimName = addSharedStorage(this, installation, storage, {
      disk,
      clusterWidePrefix: props.clusterResources === false ? `${installation.namespace}-` : '',
      serverSettings: (settings = {}) => scheduled(props, settings),
    });
    const sharing = <Settings extends ComponentSettings>(settings: Settings) => ({
      ...scheduled(props, storage.type === 'singleNode' ? onSharedNode(settings) : settings),
      sharedClaimName,
      datapointsInFlight: props.datapointsInFlight ?? processes,
    });

    this.database = addDatabase(this, installation, { ...scheduled(props, props.database ?? {}), disk });
    this.queue = addQueue(this, installation, { ...scheduled(props, props.queue ?? {}), disk, maxWorkers });
    this.rserve = addRserve(this, installation, sharing(props.rserve ?? {}));
    this.webBackground = addWebBackground(this, installation, { ...sharing(props.webBackground ?? {}), processes });
    const web = { ...installation, ...sharing(props.web ?? {}), provider, exposure, maxWorkers };
    this.web = new OpenStudioWeb(this, 'Web', web).deployment;
    const worker = { ...installation, ...scheduled(props, props.worker ?? {}, 'low') };
    this.worker = new OpenStudioWorker(this, 'Worker', worker).deployment;
    if (props.jumpPod) addJumpPod(this, installation, { ...sharing(props.jumpPod), web: this.web });

    if (props.networkPolicies !== false) {
      this.addNetworkPolicies(installation, kedaNamespace, triggerTypes(props.worker ?? {}));
    }
    if (props.replicaGuard) {
      const deployments = this.node.findAll().filter((child) => child instanceof AutoscaledDeployment);
      new ReplicaGuard(this, 'ReplicaGuard', { ...props.replicaGuard, deployments, kedaNamespace });
    }
  }

  private addFoundation({ namespace }: Installation, props: OpenStudioServerProps): void {
    if (props.createNamespace !== false) {
      const metadata = { name: namespace, annotations: retained() };
      new ClusterManifest(this, 'Namespace', k8s.KubeNamespace.manifest({ metadata }));
    }
    if (props.clusterResources === false) return;
    if (props.priorityClasses !== false) addPriorityClasses(this);
    if (props.provider !== 'local') addDiskClass(this, props.provider, props.storageClass);
  }

  private addNetworkPolicies(installation: Installation, kedaNamespace: string, triggers: readonly string[]): void {
    const front = [this.web, this.webBackground];
    const openTo = (trigger: string) => ({
      clients: [...front, this.worker],
      clientNamespace: triggers.includes(trigger) ? kedaNamespace : undefined,
    });
    addNetworkPolicy(this, installation, { service: SERVICES.database, server: this.database, ...openTo('mongodb') });
    addNetworkPolicy(this, installation, { service: SERVICES.queue, server: this.queue, ...openTo('redis') });
    addNetworkPolicy(this, installation, { service: SERVICES.rserve, server: this.rserve, clients: front });
  }
}

function diskDefaults({ provider, storageClass }: OpenStudioServerProps): ClaimDefaults {
  if (provider === 'local') return { size: LOCAL_CLAIM_SIZE, storageClassName: null };
  return { size: '100Gi', storageClassName: storageClass?.name ?? DISK_CLASS_NAME };
}

/** A workload's settings, with the installation's tolerations and priority. */
function scheduled<Settings extends ComponentSettings>(
  server: OpenStudioServerProps,
  settings: Settings,
  priority: keyof typeof PRIORITY_CLASSES = 'high',
): Settings {
  const tolerations = [...(server.tolerations ?? []), ...(settings.tolerations ?? [])];
  const standardClass = server.priorityClasses === false ? undefined : PRIORITY_CLASSES[priority].name;
  return {
    ...settings,
    tolerations: tolerations.length > 0 ? tolerations : undefined,
    priorityClassName: settings.priorityClassName ?? standardClass,
  };
}
