// Bundles openstudio-k8s into one file, as finding and loading its modules otherwise takes half of a render.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const COMMAND = 'lib/openstudio-k8s.cjs';

const { metafile } = await build({
  entryPoints: ['src/cli/bin.ts'],
  outfile: COMMAND,
  bundle: true,
  minify: true,
  metafile: true,
  platform: 'node',
  // Starts faster than an ES module.
  format: 'cjs',
  define: { 'import.meta.url': '__filename' },
  // One copy, in place of ours and the one inside cdk8s.
  alias: { yaml: 'yaml' },
  // Large, and needed only by the commands that reach a cluster.
  external: ['@kubernetes/client-node'],
});

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
);
const notices = [...packages].sort().flatMap((folder) =>
  readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => `--- ${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(join(folder, file), 'utf8')}`),
);
writeFileSync(`${COMMAND}.LICENSES.txt`, notices.join('\n'));
