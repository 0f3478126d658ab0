import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dump, load } from 'js-yaml';
import { freePorts, startDaemon } from '../../cluster/support/daemon.js';
import { ROOT } from '../../support/dist.js';
import { outputOf } from '../../support/run.js';
import { shell } from './manual.js';
import { program } from './programs.js';

const [, RECIPE] = readFileSync(join(ROOT, 'docs/monitoring.md'), 'utf8').split(/^## Without the operator$/m);
const blocks = (language) =>
  [...RECIPE.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map((it) => it[1]);

/** The manual's files, but that Prometheus runs outside the cluster, looks every second, and waits for seconds. */
async function followManual(site, folder) {
  mkdirSync(join(folder, 'rules'));
  await outputOf(shell(site, [`cd ${folder}`, ...blocks('sh')].join('\n')));
  const rules = join(folder, `rules/${site.namespace}.yml`);
  writeFileSync(rules, readFileSync(rules, 'utf8').replace(/(?<=for: )\d+m$/gm, '3s'));

  const config = load(blocks('yaml')[0]);
  const [discovery] = config.scrape_configs[0].kubernetes_sd_configs;
  Object.assign(discovery, { kubeconfig_file: site.node.kubeconfig, namespaces: { names: [site.namespace] } });
  const global = { scrape_interval: '1s', evaluation_interval: '1s' };
  writeFileSync(join(folder, 'prometheus.yml'), dump({ global, ...config }));
}

/** A real Prometheus, set up for a site as docs/monitoring.md says. */
export async function startPrometheus(site) {
  const folder = mkdtempSync(join(tmpdir(), 'prometheus-'));
  await followManual(site, folder);
  const address = `127.0.0.1:${(await freePorts(1))[0]}`;
  const daemon = startDaemon('prometheus', [`--web.listen-address=${address}`], folder, [program('prometheus')]);

  async function ask(route, parameters) {
    const response = await fetch(`http://${address}/api/v1/${route}?${new URLSearchParams(parameters)}`);
    const { data, error } = await response.json();
    if (error) throw new Error(error);
    return data;
  }
  await daemon.until(() => ask('query', { query: '1' }).catch(() => false));

  return {
    ask,
    dashboard: JSON.parse(readFileSync(join(folder, 'dashboard.json'), 'utf8')),
    /** The series that a query has given at any time from `start`, in Unix seconds, until now. */
    since: async (start, query) => (await ask('query_range', { query, start, end: Date.now() / 1000, step: 1 })).result,
    async stop() {
      await daemon.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
