import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { additionsText } from '../../src/openstudio/app/additions.js';
import { factsText } from '../../src/openstudio/facts/facts.js';
import { ROOT } from '../support/dist.js';
import { run } from '../support/run.js';
import { PASSWORD, startRedis } from './recovery/redis.js';
import { SHIPPED_ENV } from './recovery/scene.js';
import { tool } from './support/tools.js';

const TESTS = join(ROOT, 'test/ruby');
const folder = mkdtempSync(join(tmpdir(), 'ruby-'));
const ADDITIONS_FILE = join(folder, 'additions.rb');
const FACTS_FILE = join(folder, 'facts.rb');
let redis;

beforeAll(async () => {
  writeFileSync(ADDITIONS_FILE, additionsText());
  writeFileSync(FACTS_FILE, factsText());
  redis = await startRedis(folder);
});
afterAll(() => redis.stop().then(() => rmSync(folder, { recursive: true })));

const files = readdirSync(TESTS, { recursive: true }).filter((file) => file.endsWith('_test.rb'));

test.each(files)('the Ruby that runs in pods passes %s', async (file) => {
  const QUEUE_URL = `redis://127.0.0.1:${redis.port}`;
  const env = {
    ...SHIPPED_ENV,
    QUEUE_URL,
    REDIS_PASSWORD: PASSWORD,
    ADDITIONS_FILE,
    FACTS_FILE,
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
  };
  const { stdout, stderr } = await run(tool('ruby'), [join(TESTS, file)], { env });
  expect(stdout, stdout + stderr).toMatch(/[1-9]\d* runs, \d+ assertions, 0 failures, 0 errors, 0 skips/);
});
