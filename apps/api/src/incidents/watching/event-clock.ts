import { Injectable } from '@nestjs/common';
import { once } from 'node:events';
import { pause } from '#platform/repeat';
import { AlertingRepository } from '#store/alerting.repository';
import { MarksRepository } from '#store/marks.repository';
import { Transport } from '#stream/transport';

/** A source that is further behind, such as a feed between two polls, holds up nobody. */
const LONGEST_WAIT_FOR_SOURCE_MS = 60_000;
const RECOUNT_POLL_MS = 500;

/** Tells up to when the figures are complete. */
@Injectable()
export class EventClock {
  /** Set while posts that have arrived are not counted yet. */
  waitingSince?: number;

  constructor(
    private readonly transport: Transport,
    private readonly alerting: AlertingRepository,
    private readonly marks: MarksRepository,
  ) {}

  /** Takes the sources' progress, and resolves once all that they had sent is stored and counted. */
  async completeUntil(signal: AbortSignal): Promise<number> {
    const now = Date.now();
    const covered = await this.alerting.leastCoverageAfter(now - LONGEST_WAIT_FOR_SOURCE_MS);
    this.waitingSince ??= now;
    // A broker that is away must not hold up the end of the turn.
    const over = new AbortController();
    const turnEnded = signal.aborted ? undefined : once(signal, 'abort', { signal: over.signal });
    await Promise.race([this.transport.settled(signal), turnEnded]).finally(() => over.abort());
    for (let awaited = await this.marks.uncounted(); awaited.length > 0 && !signal.aborted;) {
      await pause(RECOUNT_POLL_MS, signal);
      awaited = (await this.marks.uncounted()).filter((id) => awaited.includes(id));
    }
    this.waitingSince = undefined;
    return Math.min(covered ?? now, now);
  }
}
