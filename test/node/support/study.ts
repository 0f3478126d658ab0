import { eventually } from './eventually.js';

/** A request to the site's web, as a client makes it. JSON is parsed, and any status but 2xx throws. */
export async function callWeb(address, method, path, body) {
  const headers = { accept: 'application/json', 'content-type': 'application/json' };
  const signal = AbortSignal.timeout(60_000);
  const response = await fetch(`http://${address}${path}`, { method, headers, signal, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${method} ${path}: ${response.status}`);
  return response.headers.get('content-type')?.includes('json') ? response.json() : response.text();
}

const STEPS_OF_A_DATAPOINT = ['simulation', 'upload'];

/**
 * An analysis in the stand-in app. The app records each step as it begins, and stays in it while a test holds it:
 * `initialize`, `analysis` and `finalize` for the study, `simulation` and `upload` for each datapoint.
 * A hold of `web-start` keeps any new web pod of the site from listening.
 * Holds and records are in MongoDB, beside the app's database, so they work while web or Redis is away.
 */
class Study {
  constructor(address, mongo, id, datapoints) {
    Object.assign(this, { address, id, datapoints, app: mongo.db('os_docker'), ledger: mongo.db('stand_in') });
  }

  web(method, path, body) {
    return callWeb(this.address, method, path, body);
  }

  #holds(step, datapoints = this.datapoints) {
    if (step === 'web-start') return [`${step}:`];
    return (STEPS_OF_A_DATAPOINT.includes(step) ? datapoints : [this.id]).map((subject) => `${step}:${subject}`);
  }

  async hold(step, datapoints) {
    const holds = this.#holds(step, datapoints).map((_id) => ({ _id }));
    await this.ledger.collection('holds').insertMany(holds, { writeConcern: { journal: true } });
  }

  async release(step = 'simulation', datapoints = undefined) {
    await this.ledger.collection('holds').deleteMany({ _id: { $in: this.#holds(step, datapoints) } });
  }

  /** Any type but `batch_run` is an R algorithm. */
  start(type = 'batch_run') {
    return this.web('POST', `/analyses/${this.id}/action.json`, { analysis_action: 'start', analysis_type: type });
  }

  stop() {
    return this.web('POST', `/analyses/${this.id}/action.json`, { analysis_action: 'stop' });
  }

  /** `{ subject, pod, at }`, oldest first, of a step or of `result` (with `message`), `skipped` or `algorithm`. */
  events(event) {
    const subject = { $in: [this.id, ...this.datapoints] };
    return this.ledger.collection('events').find({ event, subject }).sort({ at: 1 }).toArray();
  }

  /** Waits until an event has been recorded `count` times or more, and gives the records. */
  reached(event, count = 1) {
    return eventually(async () => {
      const events = await this.events(event);
      if (events.length < count) throw new Error(`${event} was reached ${events.length} times, not ${count}`);
      return events;
    });
  }

  /** The state of the analysis as web reports it: `queued`, `started`, `post-processing` or `completed`. */
  async status() {
    return (await this.web('GET', `/analyses/${this.id}/status.json`)).analysis.status;
  }

  /** What ended the analysis early, or ''. */
  async error() {
    return (await this.app.collection('analyses').findOne({ _id: this.id })).status_message;
  }

  /** For each datapoint, in order: how often it was simulated, every result it got, and what the app now holds. */
  async outcomes() {
    const stored = await this.app.collection('data_points').find({ analysis_id: this.id }).toArray();
    const [runs, results] = await Promise.all([this.events('simulation'), this.events('result')]);
    return this.datapoints.map((id) => {
      const { status, result_files = [] } = stored.find(({ _id }) => _id === id);
      return {
        runs: runs.filter(({ subject }) => subject === id).length,
        results: results.filter(({ subject }) => subject === id).map(({ message }) => message),
        status,
        files: result_files.length,
      };
    });
  }

  /** Waits until the analysis is finalized, and gives the outcomes. */
  async finished() {
    await eventually(async () => {
      const status = await this.status();
      if (status !== 'completed') throw new Error(`the study is ${status}`);
    });
    return this.outcomes();
  }
}

/** The outcome of a datapoint that completed exactly once. */
export const ONCE = { runs: 1, results: ['completed normal'], status: 'completed', files: 1 };

/** Uploads an analysis and its datapoints through web, and holds the steps named. */
export async function createStudy(site, { datapoints = 2, hold = [] } = {}) {
  const [address, mongo] = await Promise.all([site.address('web'), eventually(() => site.mongo())]);
  const post = (path, body) => callWeb(address, 'POST', path, body);
  await eventually(() => callWeb(address, 'GET', '/status.json'));
  const project = await post('/projects.json', { project: { name: 'project' } });
  const { _id: id } = await post(`/projects/${project._id}/analyses.json`, { analysis: { name: 'study' } });
  await post(`/analyses/${id}/upload.json`, { file: `inputs of ${id}\n` });
  const ids = [];
  while (ids.length < datapoints) {
    ids.push((await post(`/analyses/${id}/data_points.json`, { data_point: { name: `point ${ids.length}` } }))._id);
  }
  const study = new Study(address, mongo, id, ids);
  for (const step of hold) await study.hold(step);
  return study;
}

export async function startStudy(site, { type, ...options } = {}) {
  const study = await createStudy(site, options);
  await study.start(type);
  return study;
}
