import { setTimeout as sleep } from 'node:timers/promises';

/** Retries a check until it stops throwing, and gives its result. Unlike vitest's, it works in a global setup too. */
export async function eventually(check, timeout = 300_000) {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(1000);
    }
  }
}
