import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';

/** Enough that reading, scoring and storing overlap, and few enough that memory stays flat. */
const BATCHES_IN_FLIGHT = 4;

/** Works on several batches at once, and gives their results in order. */
export function inFlight<Batch, Result>(
  batches: AsyncIterable<Batch>,
  work: (batch: Batch) => Promise<Result>,
): AsyncIterable<Result> {
  const options = { concurrency: BATCHES_IN_FLIGHT, highWaterMark: 0 };
  return Readable.from(batches, { highWaterMark: 1 }).map(work, options);
}

export function eachInFlight<Batch>(
  batches: AsyncIterable<Batch>,
  work: (batch: Batch) => Promise<void>,
): Promise<void> {
  return finished((inFlight(batches, work) as Readable).resume());
}
