import { fieldName } from '../../../props/validate.js';
import { type Component, ceilingOf, type Description, isComponent } from '../../model/parts.js';
import { cpusOf, memoryMibOf } from '../../model/sizing.js';
import { REQUEST_QUEUE, sizeFor } from '../largest-fleet.js';
import { memoryMibFor, processCount, type WebSettings } from './web.js';

/** Measured: see docs/sizing.md. */
const DATAPOINT_CPU_SECONDS = 0.3;
/** We do not know the user's, so we take that of a small building. */
const SIMULATION_MINUTES = 10;
/**
 * On such simulations these keep a CPU busy all the time, and so a process, which can use no more than one.
 * On longer ones, their uploads at once still take it the 60 seconds that a worker waits for an answer.
 */
const MOST_WORKERS_PER_CPU = 2000;
/** As fit in 2Gi. A process also waits, for MongoDB and the shared volume. */
const PROCESSES_PER_CPU = 6;

/** The CPUs that these workers keep half busy, which leaves room for bursts and larger results. */
export function webCpusFor(workers: number, minutes = SIMULATION_MINUTES): number {
  return Math.ceil((2 * workers * DATAPOINT_CPU_SECONDS) / (minutes * 60));
}

/** web cannot follow the ceiling by default, as each new ceiling would then restart it. */
export function webWarnings({ parts }: Description, { web = {} }: { readonly web?: WebSettings }): string[] {
  return webWarningsFor(ceilingOf(parts.filter(isComponent).filter(({ isWorker }) => isWorker)), parts, web);
}

export function webWarningsFor(fleet: number, parts: Description['parts'], settings: WebSettings): string[] {
  const web = parts.filter(isComponent).find(({ serves }) => serves === 'web');
  if (!web || ceilingOf([web]) === 0) return [];
  const workers = Math.ceil(fleet / ceilingOf([web]));
  return [cpu, processes, queue].flatMap((check) => {
    const lack = check(workers, settings, web);
    if (!lack) return [];
    return (
      `${fieldName([...web.field, ...lack.path])}: ${lack.problem}, but there can be ${workers}` +
      `${workers < fleet ? ' for each pod' : ''}; set it to ${lack.enough} or more (docs/sizing.md)`
    );
  });
}

interface Lack {
  readonly path: readonly string[];
  readonly problem: string;
  readonly enough: string | number;
}

const keepsUpWith = (cpus: number) => `keeps up with at most ${Math.round(cpus * MOST_WORKERS_PER_CPU)} workers`;

function cpu(workers: number, { resources }: WebSettings, { requests }: Component): Lack | undefined {
  const cpus = cpusOf(resources, requests);
  if (workers <= cpus * MOST_WORKERS_PER_CPU) return undefined;
  const path = resourcePath(resources, 'cpu');
  return { path, problem: `with ${cpus} CPU, web ${keepsUpWith(cpus)}`, enough: `'${webCpusFor(workers)}'` };
}

function processes(workers: number, settings: WebSettings, { requests }: Component): Lack | undefined {
  const pool = processCount(settings, requests);
  if (workers <= pool * MOST_WORKERS_PER_CPU) return undefined;
  const needed = webCpusFor(workers) * PROCESSES_PER_CPU;
  if (settings.maxPool !== undefined) {
    return { path: ['maxPool'], problem: `a pool of ${pool} ${keepsUpWith(pool)}`, enough: needed };
  }
  return {
    path: resourcePath(settings.resources, 'memory'),
    problem: `${memoryMibOf(settings.resources, requests)}Mi gives a pool of ${pool}, which ${keepsUpWith(pool)}`,
    enough: `'${Math.ceil(memoryMibFor(needed, settings) / 1024)}Gi'`,
  };
}

function queue(workers: number, settings: WebSettings, { requests }: Component): Lack | undefined {
  const { maxRequests } = settings;
  if (maxRequests === undefined) return undefined;
  const places = maxRequests + processCount(settings, requests);
  if (workers <= places) return undefined;
  const problem = `with a queue of ${maxRequests}, web takes uploads from ${places} workers at once`;
  return { path: ['maxRequests'], problem, enough: sizeFor(REQUEST_QUEUE, workers) };
}

/** Where there is only a limit, a larger request would be refused. */
function resourcePath(resources: WebSettings['resources'], name: string): string[] {
  const isLimited = resources?.limits?.[name] !== undefined && !Number.parseFloat(String(resources.requests?.[name]));
  return ['resources', isLimited ? 'limits' : 'requests', name];
}
