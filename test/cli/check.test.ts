import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toYaml } from '../../src/manifests/write.js';
import { runCli } from '../support/cli.js';
import { ENVIRONMENTS, ROOT } from '../support/dist.js';
import { deployment, hpa, object } from '../support/objects.js';
import { scratchFolder } from '../support/scratch.js';

const OBJECTS = [deployment({ replicas: 2 }), hpa()];
const BAD = toYaml(OBJECTS);
const COUNT_LINE = BAD.split('\n').indexOf('  replicas: 2') + 1;

const check = (stdin, ...flags) => runCli(['check', '-', ...flags], { stdin });
const rulesIn = ({ stdout }) => JSON.parse(stdout).findings.map(({ rule }) => rule);

describe('a finding', () => {
  test('is text with its place, its effect and its fix', async () => {
    const { exitCode, stdout, stderr } = await check(BAD);
    expect(stdout.split('\n')).toEqual([
      `<stdin>:${COUNT_LINE}: error replicas-with-autoscaler: Deployment worker`,
      expect.stringContaining('resets the count to 2'),
      expect.stringMatching(/^ {2}fix: remove the replicas key/),
      '',
      '',
    ]);
    expect([exitCode, stderr]).toEqual([1, '1 error, 0 warnings in 2 objects\n']);
  });

  test('has colour only on a terminal', async () => {
    expect((await runCli(['check', '-'], { stdin: BAD, isTTY: true })).stdout).toContain('\u001b[31m');
    expect((await runCli(['check', '-'], { stdin: BAD, isTTY: true, env: { NO_COLOR: '1' } })).stdout).not.toContain(
      '\u001b',
    );
  });

  test('is an annotation for GitHub, escaped', async () => {
    const folder = scratchFolder({ 'a,b.yaml': BAD });
    const { stdout } = await runCli(['check', folder, '--output', 'github']);
    expect(stdout).toMatch(/^::error file=.*a%2Cb\.yaml,line=\d+,title=replicas-with-autoscaler::.*%0Afix: .*\n$/);
  });

  test('that is a warning fails only with --strict', async () => {
    expect((await check(toYaml([hpa()]))).exitCode).toBe(0);
    expect((await check(toYaml([hpa()]), '--strict')).exitCode).toBe(1);
  });
});

test.each([...ENVIRONMENTS, '.'])('dist/%s is clean', async (environment) => {
  const { exitCode, stdout } = await runCli(['check', join(ROOT, 'dist', environment), '--strict']);
  expect([exitCode, stdout]).toEqual([0, '']);
});

test.each(
  Object.entries({
    'a BOM and CRLF': `\ufeff${BAD.replaceAll('\n', '\r\n')}`,
    'lone CRs': BAD.replaceAll('\n', '\r'),
    'empty and comment-only documents': `---\n# nothing\n---\n${BAD}...\n---\n`,
    'a List': toYaml([{ apiVersion: 'v1', kind: 'List', items: OBJECTS }]),
    'a JSON array with tabs': JSON.stringify(OBJECTS, null, '\t'),
    'JSON objects one after another': OBJECTS.map((it) => JSON.stringify(it, null, 2)).join('\n'),
    'a merged anchor': `x-count: &count {replicas: 2}\n${BAD.replace('  replicas: 2', '  <<: *count')}`,
    'a repeated key': BAD.replace('  replicas: 2', '  replicas: 1\n  replicas: 2'),
  }),
)('reads %s', async (_, text) => {
  expect(rulesIn(await check(text, '-o', 'json'))).toEqual(['replicas-with-autoscaler']);
});

describe('in a folder', () => {
  const inFolder = (files) => runCli(['check', scratchFolder(files), '-o', 'json']);

  test('joins files, and passes over what is not a Kubernetes object', async () => {
    const result = await inFolder({
      'app/worker.yml': toYaml([OBJECTS[0]]),
      'app/hpa.json': JSON.stringify(OBJECTS[1]),
      'app/kustomization.yaml': 'resources: [worker.yml, hpa.json]',
      'values.yaml': 'replicas: 3',
      'README.md': '{{',
      'chart/Chart.yaml': 'apiVersion: v2',
      'chart/templates/worker.yaml': '{{ template }}: {{',
    });
    expect(rulesIn(result)).toEqual(['replicas-with-autoscaler']);
    expect(result.stderr).toContain('is a Helm chart');
  });

  test('keeps environments of the same names apart', async () => {
    const files = { 'fixed/all.yaml': toYaml([OBJECTS[0]]), 'scaled/all.yaml': toYaml([deployment(), hpa()]) };
    expect(rulesIn(await inFolder(files))).toEqual([]);
  });

  test('takes a Kustomize patch that removes the count as the cure', async () => {
    const patch = object('apps/v1', 'Deployment', 'worker', { spec: { replicas: null } });
    expect(rulesIn(await inFolder({ 'all.yaml': BAD, 'patch.yaml': toYaml([patch]) }))).toEqual([]);
  });
});

const bomb = Array.from({ length: 9 }, (_, level) => `k${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`);

test.each([
  ['nothing', '', 'no Kubernetes object in <stdin>'],
  ['values alone', 'worker: {replicas: 3}', 'no Kubernetes object'],
  ['broken YAML', 'a: 1\n---\npassword: hunter2\n  b: [', '<stdin>:4: not valid YAML'],
  ['a template', 'metadata:\n  name: {{ .Release.Name }}', '<stdin>:2: not valid YAML: a key must be text'],
  ['a merge conflict', 'a: 1\n<<<<<<< HEAD\nb: 2\n=======\n', 'a merge conflict was left'],
  ['a code fence', `\`\`\`yaml\n${BAD}\`\`\``, 'a Markdown code fence'],
  ['UTF-16', Buffer.from(`\ufeff${BAD}`, 'utf16le'), 'save it as UTF-8'],
  ['deep nesting', '['.repeat(100_000), 'nested more than 200 levels'],
  ['an alias bomb', ['k0: &a0 x', ...bomb].join('\n'), 'aliases expand to over 1000000 values'],
  ['long text aliased often', `a: &a ${'x'.repeat(200_000)}\nb: [${'*a,'.repeat(3000)}]`, 'over 64 MiB of text'],
  ['a huge file', Buffer.alloc(65 * 2 ** 20, '#'), 'over 64 MiB'],
])('refuses %s', async (_, text, message) => {
  const { exitCode, stdout, stderr } = await check(text);
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain('hunter2');
});

test('names a path that does not exist', async () => {
  expect(await runCli(['check', 'absent.yaml'])).toMatchObject({
    exitCode: 2,
    stderr: 'error: cannot read absent.yaml: no such file or directory\n',
  });
});
