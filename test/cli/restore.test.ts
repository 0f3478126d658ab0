import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';

test.each(['yesterday', '4f2a91c0', 'site-20260301T030000Z --overwrite'])('%s is no name of a backup', async (name) => {
  const { exitCode, stderr } = await runCli(['restore', name]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('a name that restore --list prints');
});
