import { BackloggedError, type Transport } from './transport.js';

/** Short of the time after which clients and proxies give up on an answer. */
const LONGEST_WAIT_MS = 50_000;

/** For a request that needs all that was sent before it to be stored. */
export async function settledSoon(transport: Transport): Promise<void> {
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
  await transport.settled(signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (signal.aborted) throw new BackloggedError('posts are still on their way to the store; ask again');
}
