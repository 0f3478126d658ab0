import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { objectsIn, render, VALUES_FILES } from '../support/render.js';
import { scratchFolder } from '../support/scratch.js';
import { namesOf } from '../support/synth.js';

const MANIFESTS = 'openstudio-server.k8s.yaml';
const renderTo = (folder, ...flags) => render(['-f', VALUES_FILES.large, '--out', folder, ...flags]);
const read = (folder, file) => readFileSync(join(folder, file), 'utf8');

test("--out writes what standard output would get, and leaves the user's files", async () => {
  const folder = scratchFolder({ 'notes.txt': 'mine', 'kustomization.yaml': '# mine' });
  const { stdout, stderr } = await renderTo(folder);
  expect(read(folder, MANIFESTS)).toBe((await render(['-f', VALUES_FILES.large])).stdout);
  expect([stdout, read(folder, 'notes.txt'), read(folder, 'kustomization.yaml')]).toEqual(['', 'mine', '# mine']);
  expect(stderr).toContain('kept your kustomization.yaml');
});

test.each(['yaml', 'helm'])('a failed run leaves the earlier %s output whole', async (format) => {
  const folder = scratchFolder();
  await renderTo(folder, '--format', format);
  const before = [readdirSync(folder), read(folder, MANIFESTS)];
  expect((await renderTo(folder, '--format', format, '--set', 'db.name=other')).exitCode).toBe(2);
  expect([readdirSync(folder), read(folder, MANIFESTS)]).toEqual(before);
});

test('a chart has no Namespace', async () => {
  const folder = scratchFolder();
  await renderTo(folder, '--format', 'helm');
  const objects = objectsIn(read(folder, MANIFESTS));
  expect(namesOf(objects, 'Deployment')).toContain('worker');
  expect(namesOf(objects, 'Namespace')).toEqual([]);
});

test('a chart needs a folder, and not that of another chart', async () => {
  expect((await render(['--format', 'helm'])).stderr).toContain('--format helm needs --out');
  const folder = scratchFolder({ 'Chart.yaml': 'name: theirs' });
  expect((await renderTo(folder, '--format', 'helm')).stderr).toContain('holds another chart');
  expect(readdirSync(folder)).toEqual(['Chart.yaml']);
});
