import { Injectable } from '@nestjs/common';
import type { Emotion } from '#contracts/emotions';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';
import type { Selection } from './selection.js';
import { sql } from './sql.js';
import { within } from './time-range.js';

export interface AuthorCount {
  /** The edge at which the interval starts. */
  start: number;
  /** Empty for posts that were not scored. */
  emotion: Emotion | '';
  authors: number;
}

/** What the watch for incidents asks beyond the figures. */
@Injectable()
export class AlertingRepository {
  constructor(private readonly database: Database) {}

  /** Counts each author once, at their newest post, and every post that names no author. */
  authorsBetween(edges: number[], selection: Selection, { imports }: { imports: boolean }): Promise<AuthorCount[]> {
    return this.database.query<AuthorCount>(
      sql`SELECT roundDown(newest, ${listLiteral(edges, 'Int64')}) AS start, leading AS emotion, count() AS authors
          FROM (
            SELECT toUnixTimestamp64Milli(max(time)) AS newest, argMax(emotion, time) AS leading FROM current_posts
            WHERE ${within('time', { from: edges[0]!, to: edges.at(-1)! })} AND ${selection.condition}
              ${imports ? '' : "AND import_id = '' AND NOT rescored"}
            GROUP BY cityHash64(source, if(author = '', key, author))
          ) GROUP BY start, leading`,
    );
  }

  /** How far the slowest source has got, of those that have got past `ms`. */
  async leastCoverageAfter(ms: number): Promise<number | undefined> {
    const [row] = await this.database.query<{ covered: number | null }>(
      sql`SELECT min(covered_until_ms) AS covered FROM source_reports FINAL
          WHERE NOT retired AND NOT in_outage AND covered_until_ms > ${ms}`,
    );
    return row?.covered ?? undefined;
  }
}
