import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { ROOT } from '../support/dist.js';
import { run } from '../support/run.js';
import { installInto } from './support/setup.js';

const folder = join(inject('project'), 'types');
const library = join(inject('project'), 'node_modules/cdk8s-openstudio-server');
const compilers = join(inject('project'), '../compilers/node_modules');

const COMPILERS = {
  5.9: join(compilers, 'typescript-5'),
  6: join(ROOT, 'node_modules/typescript'),
  7: join(compilers, 'typescript-7'),
};

const ONE_OWNER = 'a replica count has exactly one owner: give replicas or autoscaling, not both';
const LONGEST_ERROR = 450;

const using = (code) => `
import type { Chart } from 'cdk8s';
import * as openstudio from 'cdk8s-openstudio-server';
declare const chart: Chart;
const containers = [{ name: 'app', image: 'example/app:1' }];
const autoscaling = { minReplicas: 2, maxReplicas: 20 };
${code}`;
const environment = (props) => using(`({ provider: 'aws', ${props} }) satisfies openstudio.OpenStudioServerProps;`);
const examples = [...readFileSync(join(ROOT, 'README.md'), 'utf8').matchAll(/^```ts\n(.*?)^```/gms)];

const TWO_OWNERS = {
  readme: examples.map(([, code]) => code).find((code) => code.includes(ONE_OWNER)),
  reversed: using("new openstudio.AutoscaledDeployment(chart, 'a', { autoscaling, replicas: 3, containers });"),
  worker: environment('worker: { replicas: 3, autoscaling: { minReplicas: 2, maxReplicas: 20 } }'),
  web: environment('web: { autoscaling, replicas: 1 }'),
  alone: using("new openstudio.OpenStudioWorker(chart, 'a', { replicas: 3, autoscaling });"),
};

const MISTAKES = {
  open: [environment("exposure: { type: 'publicLoadBalancer' }"), "'sourceRanges' is missing"],
  misspelt: [environment('worker: { replicas: 3, resource: {} }'), "Did you mean to write 'resources'?"],
  deep: [environment("worker: { replicas: 3, tolerations: [{ effect: 'Never' }] }"), '"NoSchedule"'],
};

const CORRECT = using(`
import { Service } from 'cdk8s-plus-28';
const pause: openstudio.kubernetes.Lifecycle = { preStop: { sleep: { seconds: 5 } } };
const sidecar: openstudio.InitContainerProps = { name: 'a', image: 'a', restartPolicy: 'Always', lifecycle: pause };
const selector = new openstudio.AutoscaledDeployment(chart, 'a', { containers, initContainers: [sidecar], autoscaling, name: undefined });
new Service(chart, 'service', { selector });
export const server = new openstudio.OpenStudioServer(chart, 'b', {
  provider: 'aws',
  version: undefined,
  worker: { terminationGracePeriodSeconds: 60, autoscaling: { maxReplicas: 9, minReplicas: 0, outstandingWork: true } },
});
export const settingsOf = (props: openstudio.OpenStudioServerProps) => ({ ...props, ...props.worker });`);

const SOURCES = {
  ...TWO_OWNERS,
  ...Object.fromEntries(Object.entries(MISTAKES).map(([name, [code]]) => [name, code])),
  correct: CORRECT,
};

beforeAll(async () => {
  await installInto(join(compilers, '..'), 'typescript-5@npm:typescript@5.9.3', 'typescript-7@npm:typescript@7.1.2');
  mkdirSync(folder, { recursive: true });
  for (const [name, code] of Object.entries(SOURCES)) writeFileSync(join(folder, `${name}.ts`), code);
  const compilerOptions = {
    module: 'NodeNext',
    strict: true,
    verbatimModuleSyntax: true,
    types: [],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['*.ts'] }));
});

/** What the compiler prints, by file name without `.ts`. */
async function errorsOf(compiler, ...flags) {
  const args = [join(compiler, 'bin/tsc'), '--noEmit', '--pretty', 'false', ...flags];
  const { stdout, stderr } = await run(process.execPath, args, { cwd: folder });
  const errors = {};
  for (const error of (stdout + stderr).split(/^(?=\S)/m).filter(Boolean)) {
    const [name] = error.split('.ts(');
    errors[name] = (errors[name] ?? '') + error;
  }
  return errors;
}

const failing = Object.keys({ ...TWO_OWNERS, ...MISTAKES }).sort();

describe.each(Object.entries(COMPILERS))('on TypeScript %s', (version, compiler) => {
  let errors;
  beforeAll(async () => {
    expect(JSON.parse(readFileSync(join(compiler, 'package.json'), 'utf8')).version).toMatch(RegExp(`^${version}\\.`));
    errors = await errorsOf(compiler);
  });

  test('only the mistakes fail, without skipLibCheck', () => {
    expect(Object.keys(errors).sort(), errors.correct).toEqual(failing);
  });

  test.each(Object.keys(TWO_OWNERS))('the one-owner sentence is the whole error in %s', (name) => {
    expect(errors[name].trim().split('\n')).toEqual([expect.stringContaining(ONE_OWNER)]);
  });

  test.each(Object.entries(MISTAKES))('the error in %s is short, and about the mistake', (name, [, expected]) => {
    expect(errors[name]).toContain(expected);
    expect(errors[name]).not.toContain(ONE_OWNER);
    expect(errors[name].length).toBeLessThan(LONGEST_ERROR);
  });
});

// Alone, as the compiler checks declarations only in a program without other errors.
test('a project may write declarations, and pass undefined under exactOptionalPropertyTypes', async () => {
  const flags = ['--ignoreConfig', '--module', 'NodeNext', '--declaration', '--exactOptionalPropertyTypes'];
  expect(await errorsOf(COMPILERS[7], ...flags, '--strict', '--skipLibCheck', 'correct.ts')).toEqual({});
});

test('the declarations name no package but the three peers', () => {
  const files = readdirSync(library, { recursive: true }).filter((file) => /^lib.*\.d\.c?ts$/.test(file));
  const text = files.map((file) => readFileSync(join(library, file), 'utf8')).join('\n');
  const imported = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
  expect(imported.sort()).toEqual(['cdk8s', 'cdk8s-plus-28', 'constructs']);
  expect(text).not.toMatch(/zod/i);
});

test('every prop has hover text, at any depth', () => {
  const file = join(folder, 'correct.ts');
  const program = ts.createProgram([file], { module: ts.ModuleKind.NodeNext, strict: true, types: [] });
  const checker = program.getTypeChecker();
  const entry = program.getSourceFiles().find(({ fileName }) => fileName.includes('/cdk8s-openstudio-server/'));
  const hovers = new Map();
  const seen = new Set();
  const visit = (type, path) => {
    if (seen.has(type)) return;
    seen.add(type);
    if (type.isUnion()) return void type.types.map((arm) => visit(arm, path));
    for (const { type: item } of checker.getIndexInfosOfType(type)) visit(item, path);
    for (const prop of type.getProperties().filter((it) => it.declarations?.[0].getSourceFile() === entry)) {
      const value = checker.getNonNullableType(checker.getTypeOfSymbol(prop));
      if (value.isStringLiteral() && value.value.startsWith('not allowed')) continue;
      hovers.set(`${path}.${prop.name}`, ts.displayPartsToString(prop.getDocumentationComment(checker)));
      visit(value, `${path}.${prop.name}`);
    }
  };
  const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(entry));
  for (const symbol of exports.filter(({ name }) => /^OpenStudioServerProps$/.test(name)).concat(exports)) {
    if (symbol.name.endsWith('Props')) visit(checker.getDeclaredTypeOfSymbol(symbol), symbol.name);
  }
  expect(hovers.get('OpenStudioServerProps.worker.terminationGracePeriodSeconds')).toContain('worker');
  expect(hovers.size).toBeGreaterThan(500);
  expect([...hovers].filter(([, text]) => !text)).toEqual([]);
});
