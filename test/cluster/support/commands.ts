import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { toYaml } from '../../../src/manifests/write.js';
import { runCli } from '../../support/cli.js';

/** `preflight` and `adopt` against the control plane. `manifests` is a path, or objects for standard input. */
export function commandsOn(cluster) {
  const run = (command, manifests, flags, { kubeconfig = cluster.kubeconfig, ...terminal } = {}) => {
    const [path, stdin] = typeof manifests === 'string' ? [manifests, ''] : ['-', toYaml(manifests)];
    return runCli([command, path, ...flags], { stdin, env: { KUBECONFIG: kubeconfig }, ...terminal });
  };
  return {
    run,

    async preflight(manifests, flags, options) {
      const { stdout, stderr, exitCode } = await run('preflight', manifests, [...flags, '--output', 'json'], options);
      if (exitCode === 2) throw new Error(stderr);
      const { findings } = JSON.parse(stdout);
      return { findings, exitCode, stderr, errors: findings.filter(({ severity }) => severity === 'error') };
    },

    async adopt(manifests, flags, options) {
      const backup = join(cluster.folder, `${randomUUID()}.backup`);
      return { ...(await run('adopt', manifests, [...flags, '--yes', '--backup', backup], options)), backup };
    },
  };
}

/** Such as `count-changes Deployment/worker`, sorted. */
export function summarise(findings) {
  return findings.map(({ rule, object }) => `${rule} ${object.kind}/${object.name}`).sort();
}
