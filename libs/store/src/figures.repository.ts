import { Injectable } from '@nestjs/common';
import type { Contents } from '#contracts/analysis';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';
import { fieldValue, indexesMatching, inRuns, type Selection } from './selection.js';
import { type Sql, sql } from './sql.js';
import { type Sums, TOTALS } from './sums.js';
import { type TimeRange, within } from './time-range.js';

export interface IntervalSums extends Sums {
  /** The edge at which the interval starts. */
  start: number;
  /** The earliest and latest minute that holds a post, in epoch milliseconds. */
  first: number;
  last: number;
}

interface Series extends Selection {
  found: IntervalSums[];
}

const MINUTE_MS = 60_000;

/** The whole minutes of a range, and the seconds at its ends. Steps shorter than a minute have no whole minutes. */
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

function fromRollups(series: Series[], range: TimeRange): Sql {
  const keys = listLiteral(
    series.map(({ rollup }) => rollup),
    'String',
  );
  // Two series can share a key.
  return sql`SELECT *, toInt64(minute) * 1000 AS ms,
               arrayJoin(arrayFilter((index, key) -> key = monitor, range(${series.length}), ${keys})) AS series
             FROM rollups FINAL
             WHERE posts > 0 AND monitor IN (SELECT arrayJoin(${keys})) AND ${within('minute', range)}`;
}

function fromPosts(series: Series[], ranges: TimeRange[]): Sql {
  return sql`SELECT *, toUnixTimestamp64Milli(time) AS ms, ${indexesMatching(series)} AS series
             FROM post_figures WHERE ${ranges.map((range) => within('time', range)).join(' OR ')}`;
}

@Injectable()
export class FiguresRepository {
  constructor(private readonly database: Database) {}

  /**
   * For each selection, the sums between each two neighbouring `edges`, in order; intervals without posts are left out.
   * Rollups answer where they can, and the posts themselves everywhere else. An interval may come in several parts.
   */
  async sumsBetween(edges: number[], selections: Selection[]): Promise<IntervalSums[][]> {
    const all = selections.map((selection): Series => ({ ...selection, found: [] }));
    const { whole, ragged } = splitByMinutes(edges);
    const rolledUp = all.filter(({ rollup }) => whole && rollup !== undefined);
    const scanned = all.filter((series) => !rolledUp.includes(series));
    const reads = inRuns(scanned).map((run) =>
      this.read(edges, run, fromPosts(run, [{ from: edges[0]!, to: edges.at(-1)! }])),
    );
    if (rolledUp.length > 0) reads.push(this.read(edges, rolledUp, fromRollups(rolledUp, whole!)));
    if (ragged.length > 0) reads.push(...inRuns(rolledUp).map((run) => this.read(edges, run, fromPosts(run, ragged))));
    await Promise.all(reads);
    return all.map(({ found }) => found.sort((a, b) => a.first - b.first));
  }

  async commonestValues(field: string, selection: Selection, range: TimeRange, limit: number): Promise<string[]> {
    const rows = await this.database.query<{ value: string }>(
      sql`SELECT ${fieldValue(field)} AS value FROM current_posts WHERE ${within('time', range)} AND ${selection.condition}
          GROUP BY value ORDER BY count() DESC, value LIMIT ${limit}`,
    );
    return rows.map(({ value }) => value);
  }

  async contents(selection: Selection, range: TimeRange): Promise<Contents> {
    const [contents] = await this.database.query<Contents>(
      sql`SELECT arraySort(groupUniqArrayArray(1000)(mapKeys(fields))) AS fields, arraySort(groupUniqArray(model)) AS models
          FROM current_posts WHERE ${within('time', range)} AND ${selection.condition}
          SETTINGS prefer_column_name_to_alias = 1`,
    );
    return contents!;
  }

  private async read(edges: number[], series: Series[], rows: Sql): Promise<void> {
    const intervals = await this.database.query<IntervalSums & { series: number }>(
      sql`SELECT series, roundDown(ms, ${listLiteral(edges, 'Int64')}) AS start, ${TOTALS},
            intDiv(min(ms), ${MINUTE_MS}) * ${MINUTE_MS} AS first, intDiv(max(ms), ${MINUTE_MS}) * ${MINUTE_MS} AS last
          FROM (${rows}) GROUP BY series, start`,
    );
    for (const interval of intervals) series[interval.series]!.found.push(interval);
  }
}
