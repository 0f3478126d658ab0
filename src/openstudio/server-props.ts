import * as z from 'zod';
import { dnsLabel, wholeNumber } from '../props/fields.js';
import { type Input, refuse, refuseRepeats } from '../props/validate.js';
import { guardSettings } from '../workload/guard/replica-guard.js';
import { storageClassSettings } from './cluster-classes.js';
import { componentSettings } from './component.js';
import { SHARED_CLAIM_NAME } from './components/app-container.js';
import { databaseSettings, queueSettings } from './components/data-stores.js';
import { jumpPodSettings } from './components/jump-pod.js';
import { type WebSettings, webSettings } from './components/web.js';
import { backgroundProcesses, checkWebBackground, webBackgroundSettings } from './components/web-background.js';
import { type WorkerSettings, workerSettings } from './components/worker.js';
import { WORKLOAD_NAMES } from './contract.js';
import { installationSettings } from './installation.js';
import { checkExposure, exposure } from './network/exposure.js';
import { provider } from './providers.js';
import { defaultSharedStorage, NFS_DISK_CLAIM_NAME, sharedStorage } from './storage/shared-storage.js';

const serverFields = installationSettings.extend({
  /** Sets the storage class and load balancer annotations. `local` is for kind, minikube and Docker Desktop. */
  provider,
  /** @default true */
  createNamespace: z.boolean().optional(),
  /**
   * `false` leaves out the storage and priority classes, and uses those of the cluster's first installation.
   * @default true
   */
  clusterResources: z.boolean().optional(),
  /**
   * `false` runs every pod at the cluster's default priority.
   * @default true
   */
  priorityClasses: z.boolean().optional(),
  /** The class of the disks, on a cloud. */
  storageClass: storageClassSettings.optional(),
  /** @default an NFS server with a claim of 100Gi on a cloud, else one disk on one node */
  sharedStorage: sharedStorage.optional(),
  /**
   * One way in, or several. The app has no login: whoever reaches it controls it.
   * @default an internal load balancer on a cloud, else cluster only
   */
  exposure: exposure.optional(),
  /**
   * Lets only the app's own pods reach db, queue and rserve.
   * @default true
   */
  networkPolicies: z.boolean().optional(),
  /**
   * Has the cluster refuse a second owner of any replica count. Needs Kubernetes 1.30.
   * @default off
   */
  replicaGuard: guardSettings.optional(),
  /** @default 'keda' */
  kedaNamespace: dnsLabel.optional(),
  /**
   * How many datapoints an R-driven algorithm runs at once, unless the analysis sets `max_queued_jobs`.
   * @default `webBackground.processes`
   */
  datapointsInFlight: wholeNumber(1).optional(),
  webBackground: webBackgroundSettings.optional(),
  rserve: componentSettings.optional(),
  /** MongoDB. */
  database: databaseSettings.optional(),
  /** Redis. */
  queue: queueSettings.optional(),
  /** @default none; `{}` adds one */
  jumpPod: jumpPodSettings.optional(),
});

export interface OpenStudioServerProps extends Input<typeof serverFields> {
  /** @default one fixed pod */
  readonly web?: WebSettings;
  /** @default 2 to 20 workers at 50% CPU, or 1 to 2 for the local provider */
  readonly worker?: WorkerSettings;
}

export const serverProps = serverFields
  .extend({ web: webSettings.optional(), worker: workerSettings.optional() })
  .superRefine(checkExposure)
  .superRefine((props, context) => {
    checkWebBackground(props.webBackground ?? {}, backgroundProcesses(props), context);
    if (props.provider === 'local' && props.storageClass) {
      refuse(context, ['storageClass'], "but provider 'local' writes no class; set storageClassName on each claim");
    }
    const workloads = Object.entries(WORKLOAD_NAMES).map(
      ([key, standard]): Name => [props[key as keyof typeof WORKLOAD_NAMES]?.name, standard, [key, 'name']],
    );
    refuseSameNames(context, workloads);

    const { sharedStorage: storage, releaseName = '' } = props;
    const nfs = storage?.type === 'nfs' ? storage : undefined;
    const hasNfsServer = (storage ?? defaultSharedStorage(props)).type === 'nfs';
    refuseSameNames(context, [
      [props.database?.storage?.claimName, WORKLOAD_NAMES.database, ['database', 'storage', 'claimName']],
      [props.queue?.storage?.claimName, WORKLOAD_NAMES.queue, ['queue', 'storage', 'claimName']],
      [storage?.claimName, SHARED_CLAIM_NAME, ['sharedStorage', 'claimName']],
      [nfs?.disk?.claimName, hasNfsServer ? NFS_DISK_CLAIM_NAME : undefined, ['sharedStorage', 'disk', 'claimName']],
    ]);
    if (hasNfsServer && /^\d/.test(nfs?.server?.name ?? releaseName)) {
      const path = nfs?.server?.name ? ['sharedStorage', 'server', 'name'] : ['releaseName'];
      refuse(context, path, "expected a letter first, as the NFS server's Service is named after it");
    }
  });

type Name = readonly [chosen: string | undefined, standard: string | undefined, path: readonly string[]];

function refuseSameNames(context: z.RefinementCtx, names: readonly Name[]): void {
  // Chosen names go last, so that the error points at a field the user wrote.
  const ordered = names.toSorted(([a], [b]) => Number(a !== undefined) - Number(b !== undefined));
  refuseRepeats(
    context,
    ordered.map(([chosen, standard, path]) => [chosen ?? standard, path]),
  );
}
