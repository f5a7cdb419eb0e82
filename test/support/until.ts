import { setTimeout as sleep } from 'node:timers/promises';

/** Tries `check` until it neither throws nor gives false, and returns what it gave. Its last failure is the test's. */
export async function until<Result>(check: () => Result | Promise<Result>, timeoutMs = 90_000): Promise<Result> {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 25; ; pauseMs = Math.min(pauseMs * 1.5, 500)) {
    try {
      const result = await check();
      if (result !== false) return result;
      throw new Error(`Never became true: ${check.toString()}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(pauseMs);
  }
}
