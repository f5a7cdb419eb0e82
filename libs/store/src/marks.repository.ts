import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database, inLane } from './database.js';
import { sql } from './sql.js';

/** A mark that has not ended by this age belongs to a write that failed. */
const LONGEST_WRITE_AWAITED_MS = 10_000;

export interface Mark {
  id: string;
  /** False while the write may still be under way, or if its writer died. */
  ended: boolean;
  /** Each minute's start, in epoch seconds. */
  minutes: number[];
  ageMs: number;
}

export function minutesOf(rows: readonly { time: string }[]): number[] {
  const minutes = new Set(rows.map(({ time }) => time.slice(0, 'YYYY-MM-DDTHH:MM'.length)));
  return Array.from(minutes, (minute) => Date.parse(`${minute}Z`) / 1000);
}

@Injectable()
export class MarksRepository {
  /** When this process last ended a mark, by `performance.now()`. */
  endedAt = 0;

  constructor(private readonly database: Database) {}

  /**
   * Every write that changes a figure runs through here. The mark before it covers a crash; the mark after it covers
   * a recount that ran too early. `write` may return further minutes that it turned out to touch.
   */
  async around(minutes: number[], write: () => Promise<number[] | void>): Promise<void> {
    const id = randomUUID();
    await this.begin(id, minutes);
    const more = (await write()) ?? [];
    await this.end(id, [...minutes, ...more]);
  }

  /** A second call for the same id replaces the minutes of the first. */
  begin(id: string, minutes: number[]): Promise<void> {
    return this.database.insert('marks', [{ id, ended: false, minutes }]);
  }

  async end(id: string, minutes: number[]): Promise<void> {
    await this.database.insert('marks', [
      { id, ended: false, cleared: true },
      { id, ended: true, minutes },
    ]);
    this.endedAt = performance.now();
  }

  /** The minutes in which the rows of `posts` that meet `condition` lie. */
  async minutesWhere(condition: string): Promise<number[]> {
    const rows = await this.database.query<{ minute: number }>(
      `SELECT DISTINCT toUInt32(toStartOfMinute(time)) AS minute FROM posts WHERE ${condition}`,
    );
    return rows.map(({ minute }) => minute);
  }

  pending(): Promise<Mark[]> {
    const marks = sql`SELECT id, ended, minutes, dateDiff('millisecond', marked_at, now64(3)) AS ageMs
                      FROM marks FINAL WHERE NOT cleared`;
    return this.database.query<Mark>(inLane('recounter', marks));
  }

  /** The ids of the marks that the figures are waiting for. An acknowledged post's mark may not have ended yet. */
  async uncounted(): Promise<string[]> {
    return (await this.pending())
      .filter(({ ended, ageMs }) => ended || ageMs < LONGEST_WRITE_AWAITED_MS)
      .map(({ id }) => id);
  }

  clear(marks: Mark[]): Promise<void> {
    return this.database.insert(
      'marks',
      marks.map(({ id, ended }) => ({ id, ended, cleared: true })),
    );
  }
}
