import { Injectable } from '@nestjs/common';
import { type Post, postSchema } from '#contracts/post';
import type { RescoreState } from '#contracts/rescore';
import { Database } from './database.js';
import { type PagePosition, restOf } from './page-cursor.js';
import { postOf, type PostRow } from './post-rows.js';
import { atPlaces, type PostPlace } from './posts.repository.js';
import { bound, sql } from './sql.js';
import { type TimeRange, within } from './time-range.js';

/** Small, because new posts queue behind a page. */
const PAGE = { posts: 2000, bytes: 2_000_000 };
/** A suspended account's posts are among them, since they may be shown again. */
const KEPT_POSTS = `posts FINAL WHERE NOT deleted
  AND (source, author) NOT IN (SELECT source, author FROM accounts FINAL WHERE state = 'deleted')`;

@Injectable()
export class RescoringRepository {
  constructor(private readonly database: Database) {}

  modelsWithin(range: TimeRange): Promise<RescoreState['stored']> {
    return this.modelsWhere(within('time', range));
  }

  modelsAt(places: PostPlace[]): Promise<RescoreState['stored']> {
    return this.modelsWhere(atPlaces(places));
  }

  /**
   * The next places, newest first, at which another model may have scored a post. They come from the bare table, which
   * can stop early, so some hold a post that has been rescored or deleted since.
   */
  async placesToTry(model: string, range: TimeRange, after: PagePosition | undefined): Promise<PostPlace[]> {
    const rows = await this.database.query<PostPlace & { bytes: number }>(
      sql`SELECT time, key, byteSize(title, text, fields) AS bytes FROM posts
          WHERE ${restOf(range, after)} AND NOT deleted AND model != ${bound(model)}
          ORDER BY time DESC, key DESC LIMIT ${PAGE.posts}`,
    );
    let bytes = 0;
    return rows.filter((row, at) => (bytes += row.bytes) <= PAGE.bytes || at === 0);
  }

  /** As they arrived, without their scores. */
  async postsNotScoredBy(model: string, places: PostPlace[]): Promise<Post[]> {
    const rows = await this.database.query<PostRow>(
      sql`SELECT * EXCEPT (terms, facets) FROM ${KEPT_POSTS} AND ${atPlaces(places)} AND model != ${bound(model)}`,
    );
    return rows.map((row) => postSchema.parse(postOf(row)));
  }

  private modelsWhere(condition: string): Promise<RescoreState['stored']> {
    return this.database.query(
      `SELECT model, count() AS posts FROM ${KEPT_POSTS} AND ${condition} GROUP BY model ORDER BY posts DESC, model`,
    );
  }
}
