import { randomUUID } from 'node:crypto';
import { log } from '#platform/log';
import { messageOf } from '#platform/user-error';
import type { MarksRepository } from './marks.repository.js';

/** The figures wait for the mark's end, which comes after a lull in the writes, or at this age. */
const LULL_MS = 100;
const LONGEST_OPEN_MS = 1000;

/** One mark for a run of writes. It guards each as `MarksRepository.around` would, and spares most of them both inserts. */
export class SharedMark {
  private readonly id = randomUUID();
  private readonly minutes = new Set<number>();
  private stored: Promise<void> = Promise.resolve();
  private closesAt = performance.now() + LONGEST_OPEN_MS;
  private writesInHand = 0;
  private hasFailed = false;
  private lull?: NodeJS.Timeout;
  private ending?: Promise<void>;

  constructor(private readonly marks: Pick<MarksRepository, 'begin' | 'end'>) {}

  /** Whether it takes another write. */
  get isOpen(): boolean {
    return !this.hasFailed && performance.now() < this.closesAt;
  }

  /** `write` awaits `cover` for the minutes that it will touch before it touches them. */
  async around<Result>(write: (cover: (minutes: number[]) => Promise<void>) => Promise<Result>): Promise<Result> {
    clearTimeout(this.lull);
    this.writesInHand++;
    try {
      return await write((minutes) => this.cover(minutes));
    } catch (error) {
      // The insert may still land, so the mark never ends, like that of a writer that died.
      this.hasFailed = true;
      throw error;
    } finally {
      this.writesInHand--;
      if (!this.isOpen) void this.close();
      else if (this.writesInHand === 0) this.lull = setTimeout(() => void this.close(), LULL_MS);
    }
  }

  /** Ends the mark or, if writes are in hand, has the last of them end it. */
  async close(): Promise<void> {
    this.closesAt = 0;
    clearTimeout(this.lull);
    if (this.writesInHand > 0 || this.hasFailed || this.minutes.size === 0) return;
    await (this.ending ??= this.marks.end(this.id, [...this.minutes]).catch((error: unknown) => {
      log.warn({ reason: messageOf(error) }, 'a mark stays open, so its minutes are recounted later');
    }));
  }

  private cover(minutes: number[]): Promise<void> {
    const covered = this.minutes.size;
    for (const minute of minutes) this.minutes.add(minute);
    if (this.minutes.size > covered) this.stored = this.stored.then(() => this.marks.begin(this.id, [...this.minutes]));
    return this.stored;
  }
}
