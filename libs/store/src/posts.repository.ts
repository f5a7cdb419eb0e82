import { Injectable } from '@nestjs/common';
import { identityOf, KEY_SEPARATOR, type PostIdentity, postKey } from '#contracts/identity';
import type { ScoredPost } from '#contracts/post';
import type { PostsQuery } from '#contracts/queries';
import { Database } from './database.js';
import { postOf, type PostRow } from './post-rows.js';
import { type TimeRange, within } from './time-range.js';

export interface PostsFilter extends Pick<PostsQuery, 'emotion' | 'status' | 'limit'> {
  range: TimeRange;
  /** The last post of the page before. */
  after?: { time: number; key: string };
}

@Injectable()
export class PostsRepository {
  constructor(private readonly database: Database) {}

  async newest({ range, emotion, status, after, limit }: PostsFilter): Promise<ScoredPost[]> {
    const conditions = [within('time', after ? { ...range, to: Math.min(range.to, after.time + 1) } : range)];
    if (after) conditions.push('(toUnixTimestamp64Milli(time), key) < ({time:Int64}, {key:String})');
    if (emotion) conditions.push('emotion = {emotion:String}');
    if (status) conditions.push('status = {status:String}');
    // The page is picked from narrow columns, and only its own rows are read whole.
    const rows = await this.database.query<PostRow>(
      `SELECT * FROM current_posts WHERE (time, key) IN (
         SELECT time, key FROM current_posts WHERE ${conditions.join(' AND ')}
         ORDER BY time DESC, key DESC LIMIT {limit:UInt32}
       ) ORDER BY time DESC, key DESC`,
      { emotion, status, limit, ...after },
    );
    return rows.map(postOf);
  }

  /** The stored posts with this source and id: more than one only among rows of different files. */
  async withId(source: string, id: string): Promise<PostIdentity[]> {
    const key = postKey({ source, id });
    const rows = await this.database.query<{ key: string }>(
      `SELECT key FROM posts FINAL WHERE NOT deleted AND (time, key) IN (
         SELECT time, key FROM post_times WHERE key = {key:String} OR startsWith(key, {prefix:String})
       ) ORDER BY time LIMIT 100`,
      { key, prefix: key + KEY_SEPARATOR },
    );
    return rows.map((row) => identityOf(row.key));
  }
}
