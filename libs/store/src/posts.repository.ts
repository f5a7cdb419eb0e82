import { Injectable } from '@nestjs/common';
import { identityOf, KEY_SEPARATOR, type PostIdentity, postKey } from '#contracts/identity';
import type { PostsQuery, ShownPost } from '#contracts/queries';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';
import { type PagePosition, restOf } from './page-cursor.js';
import { postOf, type PostRow } from './post-rows.js';
import { highlighted } from './search/highlights.js';
import { indexesMatching, inRuns, type Selection } from './selection.js';
import { allOf, bound, type Sql, sql } from './sql.js';
import { type TimeRange, within } from './time-range.js';

export interface PostsFilter extends Pick<PostsQuery, 'status' | 'limit'> {
  selection: Selection;
  range: TimeRange;
  after?: PagePosition;
}

/** Enough to find a post's row at once. */
export interface PostPlace {
  time: string;
  key: string;
}

export function atPlaces(places: readonly PostPlace[]): string {
  const pairs = listLiteral(
    places.map(({ time, key }) => [Date.parse(time), key]),
    'Tuple(Int64, String)',
  );
  return `(time, key) IN (SELECT fromUnixTimestamp64Milli(place.1, 'UTC'), place.2 FROM (SELECT arrayJoin(${pairs}) AS place))`;
}

/** For rows of the bare table that have since been replaced, hidden or corrected. */
const SPARE_ROWS = 20;

@Injectable()
export class PostsRepository {
  constructor(private readonly database: Database) {}

  async newest(filter: PostsFilter): Promise<ShownPost[]> {
    return highlighted(await this.at(await this.newestPlaces(filter)), filter.selection.queries);
  }

  /** A page is picked from narrow columns, and only its own rows are read whole. */
  async newestPlaces({ selection, range, status, after, limit }: PostsFilter): Promise<PostPlace[]> {
    if (limit === 0) return [];
    const conditions = [restOf(range, after)];
    if (status) conditions.push(sql`status = ${bound(status)}`);
    const condition = allOf([...conditions, selection.condition]);
    const order = sql`time DESC, key DESC LIMIT ${limit}`;
    // A search of `current_posts` reads its whole range. The bare table can stop early, and tells how far back to look.
    const [reach] = await this.database.query<{ time: string }>(
      sql`WITH model_emotion AS emotion SELECT time FROM posts WHERE ${condition}
          ORDER BY time DESC LIMIT 1 OFFSET ${limit + SPARE_ROWS}`,
    );
    const recent = reach && sql`${condition} AND ${within('time', { ...range, from: Date.parse(reach.time) })}`;
    const page = recent ? await this.places(recent, order) : [];
    return page.length === limit ? page : this.places(condition, order);
  }

  /** The newest posts of a short range for each of many selections, in one scan. */
  async newestOfEach(selections: Selection[], range: TimeRange, limit: number): Promise<ShownPost[][]> {
    const pages: PostPlace[][] = [];
    for (const run of inRuns(selections)) {
      const found = await this.database.query<PostPlace & { series: number }>(
        sql`SELECT time, key, ${indexesMatching(run)} AS series FROM current_posts WHERE ${within('time', range)}
            ORDER BY time DESC, key DESC LIMIT ${limit} BY series`,
      );
      pages.push(...run.map((_, index) => found.filter(({ series }) => series === index)));
    }
    const byKey = await this.byKey(pages.flat());
    return pages.map((page, index) =>
      highlighted(
        page.flatMap(({ key }) => byKey.get(key) ?? []),
        selections[index]!.queries,
      ),
    );
  }

  places(condition: Sql, order: Sql): Promise<PostPlace[]> {
    return this.database.query<PostPlace>(
      sql`SELECT time, key FROM current_posts WHERE ${condition} ORDER BY ${order}`,
    );
  }

  /** In the order of `places`, without any that has been deleted since. */
  async at(places: PostPlace[]): Promise<ShownPost[]> {
    const byKey = await this.byKey(places);
    return places.flatMap(({ key }) => byKey.get(key) ?? []);
  }

  /** The stored posts with this source and id: more than one only among rows of different files. */
  async withId(source: string, id: string): Promise<PostIdentity[]> {
    const key = postKey({ source, id });
    const rows = await this.database.query<{ key: string }>(
      sql`SELECT key FROM posts FINAL WHERE NOT deleted AND (time, key) IN (
            SELECT time, key FROM post_times WHERE key = ${bound(key)} OR startsWith(key, ${bound(key + KEY_SEPARATOR)})
          ) ORDER BY time LIMIT 100`,
    );
    return rows.map((row) => identityOf(row.key));
  }

  private async byKey(places: PostPlace[]): Promise<Map<string, ShownPost>> {
    if (places.length === 0) return new Map();
    const rows = await this.database.query<PostRow>(
      `SELECT * EXCEPT (terms, facets) FROM current_posts WHERE ${atPlaces(places)}`,
    );
    return new Map(rows.map((row) => [row.key, postOf(row)]));
  }
}
