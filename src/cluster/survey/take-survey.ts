import { type Resource, toResource } from '../../kubernetes/resource.js';
import { type SourcedObject, valueAt } from '../../manifests/object.js';
import type { Cluster } from '../api/cluster.js';
import { inBatches, readLive } from '../api/read-live.js';
import { MissingPermission } from '../api/refusal.js';
import { type Applier, usesHelm } from '../ownership/applier.js';
import { indexScaling } from '../ownership/scaling.js';
import { tryApplying } from './dry-runs.js';
import { type Namespaces, namespacesOf, placeManifests } from './place.js';
import { asSentByHelm, chooseRelease, readReleases } from './read-releases.js';
import { ADMIN_BINDING, needsOf } from './references.js';
import { type Surroundings, type Survey, type Target, upgradedRelease } from './survey.js';

interface SurveyRequest {
  readonly manifests: readonly SourcedObject[];
  readonly namespaces: Namespaces;
  readonly applier: Applier;
  readonly releaseName: string | undefined;
  readonly leavesHelm: boolean;
}

const AUTOSCALER_TYPES = [
  { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' },
  { apiVersion: 'keda.sh/v1alpha1', kind: 'ScaledObject' },
];

type IfPermitted = <Result>(read: Promise<Result>) => Promise<Result | undefined>;

/** Reads the cluster and makes dry runs. It changes nothing. */
export async function takeSurvey(cluster: Cluster, request: SurveyRequest): Promise<Survey> {
  const unread = new Set<string>();
  const ifPermitted: IfPermitted = (read) =>
    read.catch((error) => {
      if (!(error instanceof MissingPermission)) throw error;
      unread.add(error.message);
      return undefined;
    });

  // First and alone, so that a dead server or a stale login costs one timeout.
  await cluster.served({ apiVersion: 'v1', kind: 'Namespace' });
  const isHelm = usesHelm(request.applier);
  const placed = await placeManifests(cluster, request.manifests, request.namespaces);
  const reading = readReleases(cluster, placed);
  const releases = (await (isHelm || request.leavesHelm ? reading : ifPermitted(reading))) ?? [];
  const namespace = request.namespaces.requested ?? namespacesOf(placed)[0] ?? 'default';
  const upgraded = isHelm ? chooseRelease(releases, request.releaseName, namespace) : undefined;
  const release = upgradedRelease(releases, upgraded);
  // An upgrade keeps the mode that the release has.
  const applier = {
    ...request.applier,
    isClientSide: request.applier.isClientSide || release?.appliesServerSide === false,
  };
  const encrypted = placed.filter(({ object }) => valueAt(object, 'sops', 'mac') !== undefined);
  const manifests = placed
    .filter((wanted) => !encrypted.includes(wanted))
    // Helm makes the namespace apart from the release.
    .filter(({ type }) => !isHelm || type !== '/Namespace')
    .map((wanted) => (upgraded ? asSentByHelm(wanted, upgraded) : wanted));

  const scalingOf = indexScaling(manifests, await readAutoscalers(cluster, manifests));
  const targets = await inBatches(manifests, async (wanted) => {
    const isServed = (await cluster.served(wanted.object)) !== undefined;
    const target = { wanted, isServed, live: await readLive(cluster, wanted), scaling: scalingOf(wanted) };
    return { ...target, trials: await tryApplying(cluster, target, applier, release) };
  });
  const surroundings = await readSurroundings(cluster, targets, ifPermitted);
  const { leavesHelm } = request;
  return { applier, targets, encrypted, releases, upgraded, leavesHelm, surroundings, unread: [...unread] };
}

async function readAutoscalers(cluster: Cluster, manifests: readonly Resource[]): Promise<Resource[]> {
  const lists = namespacesOf(manifests).flatMap((namespace) => AUTOSCALER_TYPES.map((type) => ({ namespace, type })));
  const objects = await inBatches(lists, ({ type, namespace }) => cluster.list(type, namespace));
  return objects.flat().map((object) => toResource({ object }));
}

async function readSurroundings(
  cluster: Cluster,
  targets: readonly Target[],
  ifPermitted: IfPermitted,
): Promise<Surroundings> {
  const needs = targets
    .flatMap(({ wanted, live }) => [wanted, ...(live ? [{ ...wanted, object: live }] : [])])
    .flatMap(needsOf);
  const distinct = new Map([...needs, ADMIN_BINDING].map((need) => [need.identity, need]));
  const found = await inBatches([...distinct.values()], (need) =>
    ifPermitted(cluster.get(need).then((object) => [need.identity, object ?? null] as const)),
  );
  const hasClaims = targets.some(({ wanted }) => wanted.kind === 'PersistentVolumeClaim');
  const classes = { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass' };
  const metrics = cluster.served({ apiVersion: 'metrics.k8s.io/v1beta1', kind: 'PodMetrics' });
  return {
    hasResourceMetrics: await ifPermitted(metrics.then(Boolean)),
    referred: new Map(found.filter((entry) => entry !== undefined)),
    storageClasses: hasClaims ? await ifPermitted(cluster.list(classes)) : undefined,
  };
}
