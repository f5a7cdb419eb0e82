import type { EachBatchPayload, KafkaMessage } from 'kafkajs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { pause, persevere } from '#platform/repeat';
import type { RawRecord } from '../topics.js';
import type { ConsumeOptions } from '../transport.js';
import { rawRecord } from './wire.js';

export interface BatcherOptions extends Omit<ConsumeOptions, 'group'> {
  name: string;
  heartbeatMs: number;
  stopping: AbortSignal;
  handle: (records: RawRecord[]) => Promise<void>;
  /** Told each offset that a partition has been handled up to. */
  passed?: (partition: number, offset: string) => void;
}

/** A batch is made of slices, each a run of one partition's messages. */
interface Slice {
  fetched: EachBatchPayload;
  messages: KafkaMessage[];
}

function batchesOf(lane: Slice[], maxSize: number): Slice[][] {
  const batches: Slice[][] = [];
  let room = 0;
  for (const { fetched, messages: all } of lane) {
    for (let at = 0; at < all.length;) {
      if (room === 0) {
        batches.push([]);
        room = maxSize;
      }
      const messages = all.slice(at, at + room);
      batches.at(-1)!.push({ fetched, messages });
      at += messages.length;
      room -= messages.length;
    }
  }
  return batches;
}

function recordsOf(batch: Slice[]): RawRecord[] {
  return batch.flatMap(({ fetched, messages }) => messages.map((message) => rawRecord(fetched.batch, message)));
}

/**
 * kafkajs hands over each partition of a fetch alone. This gathers them into a round, and cuts that into batches.
 * kafkajs neither fetches again nor rejoins until the round is over, which bounds memory and keeps rebalances clean.
 */
export class Batcher {
  private gathering?: { round: EachBatchPayload[]; over: Promise<void> };
  private latest: Promise<unknown> = Promise.resolve();
  private lastStart: Promise<unknown> = Promise.resolve();
  /** The last message handled from each partition, whether or not its commit was accepted. */
  private readonly lastHandled = new Map<number, Pick<KafkaMessage, 'offset' | 'timestamp'>>();

  constructor(private readonly options: BatcherOptions) {}

  take(fetched: EachBatchPayload): Promise<void> {
    this.gathering ??= this.gather();
    this.gathering.round.push(fetched);
    return this.gathering.over;
  }

  private gather(): { round: EachBatchPayload[]; over: Promise<void> } {
    const round: EachBatchPayload[] = [];
    const handled = this.latest.then(nextTurn).then(() => {
      this.gathering = undefined;
      return this.handleRound(round);
    });
    this.latest = handled.catch(() => undefined);
    return { round, over: handled.then((restMs) => (restMs > 0 ? pause(restMs) : undefined)) };
  }

  /** Returns how long the next fetch should wait, so that a trickle fills its batches on the broker. */
  private async handleRound(round: EachBatchPayload[]): Promise<number> {
    const { maxSize, maxAgeMs, concurrency, heartbeatMs, stopping } = this.options;
    if (stopping.aborted) return 0;
    const startedAt = performance.now();
    const size = round.reduce((sum, { batch }) => sum + batch.messages.length, 0);
    const isTrickle = size < maxSize && round.every(({ batch }) => batch.offsetLag() === '0');
    // Lanes run side by side. A partition stays in one, so no message can overtake an earlier one that is failing.
    const laneCount = Math.min(concurrency, Math.ceil(size / maxSize));
    const lanes = Array.from({ length: laneCount }, (_, lane) => round.filter((_, at) => at % laneCount === lane));

    const over = new AbortController();
    const end = (): void => over.abort();
    let fromBroker: unknown;
    // A rebalance or a lost session. Batches in hand are finished; the rest goes to the partition's next owner.
    const interrupt = (error: unknown): void => {
      fromBroker ??= error;
      end();
    };
    stopping.addEventListener('abort', end);
    const beat = (): void => void round[0]!.heartbeat().catch(interrupt);
    beat();
    const heartbeats = setInterval(beat, heartbeatMs);
    await Promise.all(lanes.map((lane) => this.handleLane(lane, over.signal).catch(interrupt)));
    clearInterval(heartbeats);
    stopping.removeEventListener('abort', end);

    if (fromBroker) throw fromBroker;
    return isTrickle ? Math.min(startedAt + maxAgeMs - performance.now(), heartbeatMs) : 0;
  }

  private async handleLane(lane: EachBatchPayload[], over: AbortSignal): Promise<void> {
    const { name, maxSize, handle } = this.options;
    const [done, left] = this.splitAtLastHandled(lane);
    if (done.length > 0) await this.commit(done);
    for (const batch of batchesOf(left, maxSize)) {
      // One start in each turn of the event loop, so that heartbeats get in between.
      await (this.lastStart = this.lastStart.then(() => nextTurn()));
      if (!(await persevere(name, over, () => handle(recordsOf(batch))))) return;
      await this.commit(batch);
    }
  }

  /**
   * A member that stalls past its session has its commit refused, and fetches the same messages again. If it handled
   * them again it would stall again, for ever. The time is compared too, as a topic made anew reuses offsets.
   */
  private splitAtLastHandled(lane: EachBatchPayload[]): [done: Slice[], left: Slice[]] {
    const [done, left]: [Slice[], Slice[]] = [[], []];
    for (const fetched of lane) {
      const { partition, messages } = fetched.batch;
      const last = this.lastHandled.get(partition);
      const count =
        messages.findIndex(({ offset, timestamp }) => offset === last?.offset && timestamp === last.timestamp) + 1;
      if (count > 0) done.push({ fetched, messages: messages.slice(0, count) });
      left.push({ fetched, messages: messages.slice(count) });
    }
    return [done, left];
  }

  private async commit(batch: Slice[]): Promise<void> {
    for (const { fetched, messages } of batch) {
      const { offset, timestamp } = messages.at(-1)!;
      this.lastHandled.set(fetched.batch.partition, { offset, timestamp });
      fetched.resolveOffset(offset);
      this.options.passed?.(fetched.batch.partition, offset);
    }
    await batch[0]!.fetched.commitOffsetsIfNecessary();
  }
}
