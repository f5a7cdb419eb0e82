const EXITING = 0;
const THREADS_INSIDE = 1;
const LONGEST_WAIT_MS = 5000;

/**
 * Node stops worker threads when the process exits, and ONNX Runtime aborts the process if that happens during one of
 * its calls. Through this shared memory, an exit waits for the calls under way and lets no new one start.
 */
export type ExitGuard = Int32Array;

export const createExitGuard = (): ExitGuard => new Int32Array(new SharedArrayBuffer(8));

/** On a worker thread. */
export async function holdingExit<Result>(guard: ExitGuard, work: () => Promise<Result>): Promise<Result> {
  Atomics.add(guard, THREADS_INSIDE, 1);
  try {
    if (Atomics.load(guard, EXITING)) throw new Error('The process is exiting.');
    return await work();
  } finally {
    if (Atomics.sub(guard, THREADS_INSIDE, 1) === 1) Atomics.notify(guard, THREADS_INSIDE);
  }
}

/** On the main thread, as it exits. */
export function awaitWorkers(guard: ExitGuard): void {
  Atomics.store(guard, EXITING, 1);
  let inside: number;
  do inside = Atomics.load(guard, THREADS_INSIDE);
  while (inside > 0 && Atomics.wait(guard, THREADS_INSIDE, inside, LONGEST_WAIT_MS) !== 'timed-out');
}
