import { REPLACE, SYNC_OPTIONS, syncOptionsOf } from '../kubernetes/argo.js';
import { Multimap } from '../kubernetes/multimap.js';
import { describe, type Resource } from '../kubernetes/resource.js';
import { listAt, mappingAt, numberAt, stringAt, valueAt } from '../manifests/object.js';
import type { Rule } from './engine/rule.js';

export const replaceResetsReplicas: Rule = function* (inventory) {
  const applicationsOf = indexApplications(inventory.ofType('argoproj.io/Application', 'argoproj.io/ApplicationSet'));
  for (const [workload, [autoscaler]] of inventory.autoscaled) {
    if (!autoscaler) continue;
    const count = numberAt(workload.object, 'spec', 'replicas') ?? 1;
    const effect = `each sync resets ${describe(workload)} to ${count}, whatever ${describe(autoscaler)} chose`;
    const options = syncOptionsOf(workload);
    if (options.includes(REPLACE)) {
      yield {
        on: workload,
        field: ['metadata', 'annotations', SYNC_OPTIONS],
        involving: [autoscaler],
        message: `with ${REPLACE}, ${effect}`,
        remedy: `remove ${REPLACE}, from the live object too; ServerSideApply=true handles large objects`,
      };
      continue;
    }
    if (options.includes('Replace=false')) continue;
    const { applications, isSure } = applicationsOf(workload);
    const on = applications.find((application) => resetsCount(application, workload));
    if (!on) continue;
    yield {
      on,
      field: ['spec', 'syncPolicy', 'syncOptions'],
      severity: isSure ? 'error' : 'warning',
      // It is in Argo CD's namespace and perhaps another folder, so its link to the workload is judged here.
      waivedBy: [workload],
      message: `with ${REPLACE} on the whole application${isSure ? '' : ', if it syncs that workload'}, ${effect}`,
      remedy: `remove ${REPLACE} from syncOptions, and annotate only the objects that need it`,
    };
  }
};

function specOf({ kind, object }: Resource) {
  return kind === 'Application' ? mappingAt(object, 'spec') : mappingAt(object, 'spec', 'template', 'spec');
}

/** An application syncs a workload whose file is under its path; failing that, one in its destination namespace. */
function indexApplications(applications: readonly Resource[]) {
  const byPath = new Multimap<string, Resource>();
  const byNamespace = new Multimap<string | undefined, Resource>();
  for (const application of applications) {
    const spec = specOf(application);
    for (const source of sourcesOf(application))
      byPath.add(segmentsOf(stringAt(source, 'path')).join('/'), application);
    if (!listAt(spec, 'syncPolicy', 'syncOptions').includes(REPLACE)) continue;
    const namespace = stringAt(spec, 'destination', 'namespace');
    byNamespace.add(namespace && !namespace.includes('{{') ? namespace : '', application);
    byNamespace.add(undefined, application);
  }
  const sureNamespaces = new Set(
    [...byNamespace]
      .filter(([namespace, replacing]) => namespace !== undefined && !replacing.some(syncsOnlyCharts))
      .map(([namespace]) => namespace),
  );
  return ({ file, namespace }: Resource) => {
    const folders = segmentsOf(file).slice(0, -1);
    const paths = folders.flatMap((_, end) =>
      folders.slice(0, end + 1).map((_, start) => folders.slice(start, end + 1)),
    );
    const syncing = paths.flatMap((path) => byPath.all(path.join('/')));
    if (syncing.length > 0) return { applications: syncing, isSure: true };
    return { applications: byNamespace.get(namespace) ?? byNamespace.all(''), isSure: sureNamespaces.has(namespace) };
  };
}

/** A chart from a registry shares a namespace with much that it does not hold. */
function syncsOnlyCharts(application: Resource): boolean {
  const sources = sourcesOf(application);
  return sources.some((it) => stringAt(it, 'chart')) && !sources.some((it) => stringAt(it, 'path'));
}

function sourcesOf(application: Resource): unknown[] {
  const spec = specOf(application);
  return [spec.source, ...listAt(spec, 'sources')];
}

function segmentsOf(path = ''): string[] {
  return path.split(/[\\/]/).filter((segment) => segment !== '' && segment !== '.');
}

function resetsCount(application: Resource, workload: Resource): boolean {
  const spec = specOf(application);
  const options = listAt(spec, 'syncPolicy', 'syncOptions');
  const ignoresCount = listAt(spec, 'ignoreDifferences').some(
    (entry) =>
      [workload.kind, '*'].includes(stringAt(entry, 'kind') ?? '') &&
      (valueAt(entry, 'name') ?? workload.name) === workload.name &&
      (workload.namespace === undefined ||
        (valueAt(entry, 'namespace') ?? workload.namespace) === workload.namespace) &&
      (listAt(entry, 'jsonPointers').includes('/spec/replicas') ||
        listAt(entry, 'jqPathExpressions').includes('.spec.replicas')),
  );
  // With this option Argo CD copies the live value of an ignored field into what it sends.
  return options.includes(REPLACE) && !(ignoresCount && options.includes('RespectIgnoreDifferences=true'));
}
