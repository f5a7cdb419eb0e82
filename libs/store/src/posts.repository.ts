import { Injectable } from '@nestjs/common';
import { identityOf, KEY_SEPARATOR, type PostIdentity, postKey } from '#contracts/identity';
import type { PostsQuery, ShownPost } from '#contracts/queries';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';
import { postOf, type PostRow } from './post-rows.js';
import { highlighted } from './search/highlights.js';
import { indexesMatching, inRuns, type Selection } from './selection.js';
import { allOf, bound, type Sql, sql } from './sql.js';
import { type TimeRange, within } from './time-range.js';

export interface PostsFilter extends Pick<PostsQuery, 'status' | 'limit'> {
  selection: Selection;
  range: TimeRange;
  /** The last post of the page before. */
  after?: { time: number; key: string };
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
const WHOLE_ROW = '* EXCEPT (terms, facets)';

@Injectable()
export class PostsRepository {
  constructor(private readonly database: Database) {}

  async newest(filter: PostsFilter): Promise<ShownPost[]> {
    const rows = await this.page<PostRow>(filter, WHOLE_ROW);
    return highlighted(rows.map(postOf), filter.selection.queries);
  }

  newestPlaces(filter: PostsFilter): Promise<PostPlace[]> {
    return this.page<PostPlace>(filter, 'time, key');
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

  /** A search of `current_posts` reads its whole range. The bare table can stop early, so it names the candidates. */
  private async page<Row>({ selection, range, status, after, limit }: PostsFilter, columns: string): Promise<Row[]> {
    if (limit === 0) return [];
    const bounds = [sql`${within('time', after ? { ...range, to: Math.min(range.to, after.time + 1) } : range)}`];
    if (after) bounds.push(sql`(toUnixTimestamp64Milli(time), key) < (${after.time}, ${bound(after.key)})`);
    if (status) bounds.push(sql`status = ${bound(status)}`);
    const newest = (count: number): Sql => sql`time DESC, key DESC LIMIT ${count}`;
    const read = (places: PostPlace[]): Promise<Row[]> | Row[] =>
      places.length === 0
        ? []
        : this.database.query<Row>(
            sql`SELECT ${columns} FROM current_posts
                WHERE ${allOf([sql`${atPlaces(places)}`, ...bounds, selection.condition])} ORDER BY ${newest(limit)}`,
          );

    // The bare table knows no corrections, so any corrected post may be one.
    const candidates = await this.database.query<PostPlace>(
      sql`WITH model_emotion AS emotion SELECT time, key FROM posts
          WHERE ${allOf(bounds)} AND (${selection.condition} OR (time, key) IN (SELECT time, key FROM corrections))
          ORDER BY ${newest(limit + SPARE_ROWS)}`,
    );
    const rows = await read(candidates);
    if (rows.length === limit || candidates.length < limit + SPARE_ROWS) return rows;
    return read(await this.places(allOf([...bounds, selection.condition]), newest(limit)));
  }

  private async byKey(places: PostPlace[]): Promise<Map<string, ShownPost>> {
    if (places.length === 0) return new Map();
    const rows = await this.database.query<PostRow>(`SELECT ${WHOLE_ROW} FROM current_posts WHERE ${atPlaces(places)}`);
    return new Map(rows.map((row) => [row.key, postOf(row)]));
  }
}
