import { Injectable } from '@nestjs/common';
import { pause, repeat } from '#platform/repeat';
import { FiguresRepository } from '#store/figures.repository';
import { MarksRepository } from '#store/marks.repository';
import { Announcer } from './announcer.js';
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
  private version = 0;
  private writing = false;
  private wroteAt = 0;

  constructor(
    private readonly marks: MarksRepository,
    private readonly figures: FiguresRepository,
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
    // Read again at every turn: the last recounter's clock may have been ahead of this one's.
    this.version = 0;
    await repeat('recount', signal, async () => {
      this.version ||= await this.figures.latestVersion();
      const startedAt = performance.now();
      await this.recountMarked();
      await this.rest(startedAt, signal);
    });
  }

  private async recountMarked(): Promise<void> {
    const { due, counted } = this.schedule.plan(await this.marks.pending());
    const minutes = [...new Set(due.flatMap((mark) => mark.minutes))].sort((a, b) => a - b);
    // Taken after the marks were read and before the posts are, so a count that saw less never outranks this one.
    this.version = Math.max(this.version + 1, Date.now());
    for (let start = 0; start < minutes.length; start += MINUTES_PER_QUERY) {
      await this.figures.recount(minutes.slice(start, start + MINUTES_PER_QUERY), this.version);
    }
    if (minutes.length > 0) {
      const [from, to] = [minutes[0]!, minutes.at(-1)! + 60].map((seconds) => new Date(seconds * 1000).toISOString());
      this.announcer.announce({ type: 'recounted', from: from!, to: to! });
    }
    await this.marks.clear(counted());
  }

  private async rest(startedAt: number, signal: AbortSignal): Promise<void> {
    const endedAt = performance.now();
    const busyRestMs = Math.min((endedAt - startedAt) * REST_FACTOR, LONGEST_REST_MS);
    const isDue = (now: number): boolean => {
      if (this.writing || now - this.wroteAt < TICK_MS * 2)
        return now - endedAt >= Math.max(busyRestMs, SHORTEST_GAP_MS);
      return this.wroteAt > startedAt ? now - startedAt >= SHORTEST_GAP_MS : now - endedAt >= IDLE_GAP_MS;
    };
    while (!signal.aborted && !isDue(performance.now())) await pause(TICK_MS, signal);
  }
}
