import { Injectable } from '@nestjs/common';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';
import { SUM_COLUMNS, type Sums } from './sums.js';
import { type TimeRange, within } from './time-range.js';

export interface IntervalSums extends Sums {
  /** The edge at which the interval starts. */
  start: number;
  /** The earliest and latest minute that holds a post, in epoch milliseconds. */
  first: number;
  last: number;
}

const MINUTE_MS = 60_000;
const COLUMNS = SUM_COLUMNS.join(', ');
const TOTALS = SUM_COLUMNS.map((column) => `sum(${column}) AS ${column}`).join(', ');

/** Whole minutes come from the rollups; the seconds at either end, or everything for short steps, from the posts. */
function splitByMinutes(edges: number[]): { whole?: TimeRange; ragged: TimeRange[] } {
  const range = { from: edges[0]!, to: edges.at(-1)! };
  const whole = {
    from: Math.ceil(range.from / MINUTE_MS) * MINUTE_MS,
    to: Math.floor(range.to / MINUTE_MS) * MINUTE_MS,
  };
  if (whole.from >= whole.to || edges.slice(1, -1).some((edge) => edge % MINUTE_MS !== 0)) return { ragged: [range] };
  const ends = [
    { from: range.from, to: whole.from },
    { from: whole.to, to: range.to },
  ];
  return { whole, ragged: ends.filter(({ from, to }) => from < to) };
}

@Injectable()
export class FiguresRepository {
  constructor(private readonly database: Database) {}

  /** The sums between each two neighbouring `edges`, in order. Intervals without posts are left out. */
  sumsBetween(edges: number[]): Promise<IntervalSums[]> {
    const { whole, ragged } = splitByMinutes(edges);
    const parts: string[] = [];
    if (whole) {
      parts.push(`SELECT toInt64(minute) * 1000 AS ms, ${COLUMNS} FROM minute_figures
                  WHERE monitor = '' AND ${within('minute', whole)}`);
    }
    if (ragged.length > 0) {
      parts.push(`SELECT toUnixTimestamp64Milli(time) AS ms, ${COLUMNS} FROM post_figures
                  WHERE ${ragged.map((range) => within('time', range)).join(' OR ')}`);
    }
    return this.database.query<IntervalSums>(
      `SELECT roundDown(ms, ${listLiteral(edges, 'Int64')}) AS start, ${TOTALS},
         intDiv(min(ms), ${MINUTE_MS}) * ${MINUTE_MS} AS first, intDiv(max(ms), ${MINUTE_MS}) * ${MINUTE_MS} AS last
       FROM (${parts.join(' UNION ALL ')}) GROUP BY start ORDER BY start`,
    );
  }

  /** Replaces the rollups of `minutes` with a fresh count. Of two counts of a minute, the higher `version` stays. */
  async recount(minutes: number[], version: number): Promise<void> {
    const marked = `SELECT toDateTime(arrayJoin(${listLiteral(minutes, 'UInt32')}), 'UTC') AS minute`;
    await this.database.command(
      `INSERT INTO rollups (minute, ${COLUMNS}, version)
       SELECT *, ${version} FROM (${marked}) AS marked LEFT JOIN (
         SELECT toDateTime(toStartOfMinute(time), 'UTC') AS minute, ${TOTALS} FROM post_figures
         WHERE toStartOfMinute(time) IN (${marked}) GROUP BY minute
       ) AS counted USING minute`,
    );
  }

  async latestVersion(): Promise<number> {
    const [row] = await this.database.query<{ latest: number }>('SELECT max(version) AS latest FROM rollups');
    return row!.latest;
  }
}
