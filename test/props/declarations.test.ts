import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { propsPage } from '../../scripts/props-page/page.js';
import {
  documentationOf,
  isFromKubernetes,
  readPublicTypes,
  usableMembers,
} from '../../scripts/props-page/public-types.js';
import { ROOT } from '../support/dist.js';

const types = readPublicTypes();
const { checker, uses, exported } = types;

const isUsable = (node) => usableMembers(checker.getTypeAtLocation(node)).length > 0;
const fileOf = (node) => relative(ROOT, node.getSourceFile().fileName);

function propsIn(node) {
  const found = ts.isPropertySignature(node) && isUsable(node) ? [node] : [];
  ts.forEachChild(node, (child) => void found.push(...propsIn(child)));
  return found;
}

const props = [...uses.keys()].flatMap((declaration) =>
  propsIn(declaration).map((prop) => ({
    label: `${fileOf(prop)}: ${declaration.name.text}.${prop.name.text}`,
    isOptional: prop.questionToken !== undefined,
    ...documentationOf(checker, checker.getSymbolAtLocation(prop.name)),
  })),
);
const labelsOf = (found) => found.map(({ label }) => label);

test('every prop has a doc comment', () => {
  expect(labelsOf(props)).toContain('src/openstudio/server-props.ts: OpenStudioServerProps.provider');
  expect(labelsOf(props.filter(({ text }) => !text))).toEqual([]);
});

test('every optional prop has @default', () => {
  expect(labelsOf(props.filter(({ isOptional, byDefault }) => isOptional && !byDefault))).toEqual([]);
});

test('src/index.ts exports every type that a user can meet', () => {
  const isPlumbing = (it) => /props.exclusive|manifests.object/.test(fileOf(it)) || !isUsable(it.name);
  const missing = [...uses.keys()].filter((it) => !exported.has(it) && !isFromKubernetes(it) && !isPlumbing(it));
  const from = (it) => fileOf(it).replace(/^src(.*)ts$/, '.$1js');
  expect(missing.map((it) => `export type { ${it.name.text} } from '${from(it)}';`)).toEqual([]);
});

test('docs/props.md is as "npm run docs" writes it', () => {
  const page = readFileSync(join(ROOT, 'docs/props.md'), 'utf8');
  expect(page).toBe(propsPage(types, page));
});

test('docs/props.md states each default where it stands', () => {
  const lines = readFileSync(join(ROOT, 'docs/props.md'), 'utf8').split('\n');
  expect(lines.filter((line) => /\b(see|as) (above|below)\b/i.test(line))).toEqual([]);
});
