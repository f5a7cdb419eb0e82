import { Injectable } from '@nestjs/common';
import { pause, repeat } from '#platform/repeat';
import type { Tracked } from '#store/catalogue';
import { type Mark, MarksRepository } from '#store/marks.repository';
import { MonitorsRepository } from '#store/monitors.repository';
import { RollupsRepository } from '#store/rollups.repository';
import { Announcer } from './announcer.js';
import { Backfill } from './backfill.js';
import { MarkSchedule } from './mark-schedule.js';

const TICK_MS = 100;
const SHORTEST_GAP_MS = 400;
/** Writes by other processes are only found by looking. */
const IDLE_GAP_MS = 1000;
/** While writes keep coming, recounts rest this many times as long as they work. */
const REST_FACTOR = 8;
const LONGEST_REST_MS = 5000;
const MINUTES_PER_QUERY = 50_000;

/** Keeps the rollups equal to the posts, by counting marked minutes afresh. */
@Injectable()
export class Recounter {
  private readonly schedule = new MarkSchedule();
  private writing = false;
  private wroteAt = 0;

  constructor(
    private readonly marks: MarksRepository,
    private readonly rollups: RollupsRepository,
    private readonly monitors: MonitorsRepository,
    private readonly backfill: Backfill,
    private readonly announcer: Announcer,
  ) {}

  async duringWrite(write: () => Promise<void>): Promise<void> {
    this.writing = true;
    try {
      await write();
    } finally {
      this.writing = false;
      this.wroteAt = performance.now();
    }
  }

  async run(signal: AbortSignal): Promise<void> {
    let version = 0;
    let backfilling = true;
    this.backfill.startOver();
    await repeat('recount', signal, async () => {
      // The last recounter's clock may have been ahead of this one's.
      version ||= await this.rollups.latestVersion();
      const startedAt = performance.now();
      const { due, counted } = this.schedule.plan(await this.marks.pending());
      if (due.length > 0 || backfilling) {
        // Taken after the marks were read and before the posts are, so a count that saw less never outranks this one.
        version = Math.max(version + 1, Date.now());
        const { tracked } = await this.monitors.catalogue();
        await this.recount(due, tracked, version);
        backfilling = await this.backfill.advance(tracked, ++version);
      }
      await this.marks.clear(counted());
      await this.rest(startedAt, backfilling, signal);
    });
  }

  private async recount(marks: Mark[], tracked: Tracked[], version: number): Promise<void> {
    const minutes = [...new Set(marks.flatMap((mark) => mark.minutes))].sort((a, b) => a - b);
    if (minutes.length === 0) return;
    for (let start = 0; start < minutes.length; start += MINUTES_PER_QUERY) {
      await this.rollups.recount(minutes.slice(start, start + MINUTES_PER_QUERY), tracked, version);
    }
    const [from, to] = [minutes[0]!, minutes.at(-1)! + 60].map((seconds) => new Date(seconds * 1000).toISOString());
    this.announcer.announce({ type: 'recounted', from: from!, to: to! });
  }

  private async rest(startedAt: number, backfilling: boolean, signal: AbortSignal): Promise<void> {
    const endedAt = performance.now();
    const busyRestMs = Math.min((endedAt - startedAt) * REST_FACTOR, LONGEST_REST_MS);
    const isDue = (now: number): boolean => {
      const isBusy = this.writing || now - this.wroteAt < TICK_MS * 2;
      if (isBusy && now - endedAt < busyRestMs) return false;
      return backfilling || this.marks.endedAt > startedAt
        ? now - startedAt >= SHORTEST_GAP_MS
        : now - endedAt >= IDLE_GAP_MS;
    };
    while (!signal.aborted && !isDue(performance.now())) await pause(TICK_MS, signal);
  }
}
