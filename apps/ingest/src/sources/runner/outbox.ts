import { EventEmitter, once } from 'node:events';
import type { DeadLetter, PostEvent } from '#contracts/messages';
import { pause } from '#platform/repeat';
import type { Reading } from '../source.js';

const FULL_AT_RECORDS = 1000;
/** A trickle is gathered for this long, since a batch costs the store about the same whatever its size. */
const GATHER_MS = 250;

export type Batch = Reading<unknown> & { events: PostEvent[]; deadLetters: DeadLetter[] };

/** Merges a source's readings into batches, and holds the source back while a full batch is waiting. */
export class Outbox {
  private readonly changes = new EventEmitter();
  private waiting: Batch | undefined;

  add({ events = [], deadLetters = [], ...progress }: Reading<unknown>): void {
    const batch = (this.waiting ??= { events: [], deadLetters: [] });
    for (const event of events) batch.events.push(event);
    for (const letter of deadLetters) batch.deadLetters.push(letter);
    batch.cursor = progress.cursor ?? batch.cursor;
    batch.coveredUntilMs = Math.max(progress.coveredUntilMs ?? 0, batch.coveredUntilMs ?? 0);
    batch.eventTimeMs = progress.eventTimeMs ?? batch.eventTimeMs;
    this.changes.emit('added');
    if (this.isFull()) this.changes.emit('full');
  }

  /** Waits until more may be added, or `signal` aborts. */
  async room(signal: AbortSignal): Promise<void> {
    if (this.isFull()) await this.next('taken', signal);
  }

  /** Yields batches until `closed` aborts and nothing is left. */
  async *batches(closed: AbortSignal): AsyncGenerator<Batch> {
    while (this.waiting || !closed.aborted) {
      if (!this.waiting) await this.next('added', closed);
      if (!this.isFull()) await this.gather(closed);
      const batch = this.waiting;
      this.waiting = undefined;
      this.changes.emit('taken');
      if (batch) yield batch;
    }
  }

  private async gather(closed: AbortSignal): Promise<void> {
    const done = new AbortController();
    await Promise.race([this.next('full', done.signal), pause(GATHER_MS, closed)]);
    done.abort();
  }

  private isFull(): boolean {
    return !!this.waiting && this.waiting.events.length + this.waiting.deadLetters.length >= FULL_AT_RECORDS;
  }

  private async next(change: 'added' | 'full' | 'taken', signal: AbortSignal): Promise<void> {
    await once(this.changes, change, { signal }).catch(() => undefined);
  }
}
