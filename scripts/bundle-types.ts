// Keeps only the declarations that src/index.ts leads to, in one file, so that no schema's type is published.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import ts from 'typescript';

const ENTRY = 'lib/src/index.d.ts';

/** Under `exactOptionalPropertyTypes` a user could otherwise not pass `undefined`, which every optional prop takes. */
function withUndefined(code: string): string {
  const insertions: [position: number, text: string][] = [];
  const visit = (node: ts.Node): void => {
    ts.forEachChild(node, visit);
    if (ts.isPropertySignature(node) && node.questionToken && node.type) {
      if (ts.isFunctionTypeNode(node.type)) insertions.push([node.type.pos + 1, '('], [node.type.end, ')']);
      insertions.push([node.type.end, ' | undefined']);
    }
  };
  visit(ts.createSourceFile(ENTRY, code, ts.ScriptTarget.Latest));
  return insertions
    .sort(([a], [b]) => a - b)
    .reduceRight((text, [position, added]) => text.slice(0, position) + added + text.slice(position), code);
}

const bundle = await rollup({
  input: ENTRY,
  treeshake: { moduleSideEffects: false },
  plugins: [dts(), { name: 'with-undefined', renderChunk: withUndefined }],
});
for (const file of readdirSync('lib', { recursive: true, encoding: 'utf8' })) {
  if (file.endsWith('.d.ts')) rmSync(join('lib', file));
}
await bundle.write({ file: ENTRY });
