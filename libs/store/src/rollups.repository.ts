import { Injectable } from '@nestjs/common';
import type { Tracked } from './catalogue.js';
import { Database, inLane } from './database.js';
import { listLiteral } from './list-literal.js';
import { indexesMatching, inRuns } from './selection.js';
import { sql } from './sql.js';
import { SUM_COLUMNS, TOTALS } from './sums.js';

const COLUMNS = SUM_COLUMNS.join(', ');
const ZEROS = SUM_COLUMNS.map(() => '0').join(', ');

@Injectable()
export class RollupsRepository {
  constructor(private readonly database: Database) {}

  /** Replaces the rollups of `minutes` with a fresh count. Of two counts of a minute, the higher `version` stays. */
  async recount(minutes: number[], tracked: Tracked[], version: number): Promise<void> {
    const marked = `SELECT toDateTime(arrayJoin(${listLiteral(minutes, 'UInt32')}), 'UTC')`;
    for (const run of inRuns(tracked)) {
      const keys = listLiteral(
        run.map(({ key }) => key),
        'String',
      );
      // The zeros empty a minute that has lost its last post.
      const insert = sql`
        INSERT INTO rollups (monitor, minute, ${COLUMNS}, version)
        SELECT monitor, minute, ${TOTALS}, ${version} FROM (
          SELECT ${keys}[series + 1] AS monitor, minute, ${COLUMNS} FROM (
            SELECT ${indexesMatching(run)} AS series, toStartOfMinute(time) AS minute, ${TOTALS}
            FROM post_figures WHERE toStartOfMinute(time) IN (${marked}) GROUP BY series, minute
          )
          UNION ALL
          SELECT monitor, minute, ${ZEROS} FROM rollups
          WHERE monitor IN (SELECT arrayJoin(${keys})) AND minute IN (${marked})
        ) GROUP BY monitor, minute`;
      await this.database.command(inLane('recounter', insert));
    }
  }

  /** The latest minutes before `before` that hold posts, as many as hold about `posts` of them. */
  async minutesBefore(before: number, posts: number): Promise<number[]> {
    const rows = await this.database.query<{ start: number }>(
      sql`SELECT toUInt32(minute) AS start FROM (
            SELECT minute, sum(posts) OVER (ORDER BY minute DESC) - posts AS later
            FROM minute_figures WHERE monitor = '' AND minute < toDateTime(${before})
          ) WHERE later < ${posts} ORDER BY start DESC LIMIT 50000`,
    );
    return rows.map(({ start }) => start);
  }

  async latestVersion(): Promise<number> {
    const [row] = await this.database.query<{ latest: number }>('SELECT max(version) AS latest FROM rollups');
    return row!.latest;
  }
}
