import { setTimeout as sleep } from 'node:timers/promises';
import { log } from './log.js';
import { messageOf } from './user-error.js';

const LONGEST_BACKOFF_MS = 5000;

/** Waits, but no longer than until `signal` aborts. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => undefined);
}

/** Runs `step` until `signal` aborts. A step that fails is logged and tried again, after a growing pause. */
export async function repeat(job: string, signal: AbortSignal, step: () => Promise<void>): Promise<void> {
  for (let failures = 0; !signal.aborted;) {
    try {
      await step();
      failures = 0;
    } catch (error) {
      log.warn({ job, reason: messageOf(error) }, 'failed; trying again');
      await pause(Math.min(250 * 2 ** failures++, LONGEST_BACKOFF_MS), signal);
    }
  }
}

/** Tries `step` until it succeeds or `signal` aborts, and says whether it succeeded. */
export async function persevere(job: string, signal: AbortSignal, step: () => Promise<void>): Promise<boolean> {
  if (signal.aborted) return false;
  const tries = new AbortController();
  const end = (): void => tries.abort();
  let succeeded = false;
  signal.addEventListener('abort', end);
  await repeat(job, tries.signal, async () => {
    await step();
    succeeded = true;
    end();
  });
  signal.removeEventListener('abort', end);
  return succeeded;
}
