import { Injectable } from '@nestjs/common';
import type { Emotion } from '#contracts/emotions';
import type { StoryKeys } from '#contracts/post';
import type { Score } from '#contracts/score';
import { Database } from './database.js';
import { listLiteral } from './list-literal.js';
import type { PostRow } from './post-rows.js';
import { atPlaces, type PostPlace } from './posts.repository.js';
import type { Selection } from './selection.js';
import { sql } from './sql.js';
import { type TimeRange, within } from './time-range.js';

/** What grouping and ranking need of a post. It holds no text. */
export interface StoryRow extends StoryKeys {
  key: string;
  /** Epoch milliseconds. */
  time: number;
  name: string;
  parent?: string;
  root?: string;
  author?: string;
  isNews: boolean;
  emotion: Emotion | null;
  intensity: Score['intensity'];
  nonFactual: number | null;
}

/** What makes a post worth reading, besides what it shares with others of its range. */
export interface Sought {
  /** The places in a sketch whose values make one probe. */
  probePlaces: number[][];
  probes: number[];
  links: number[];
}

type KeyColumns = Required<Pick<PostRow, 'story_link' | 'story_words' | 'story_body'>>;
type CandidateRow = KeyColumns &
  Required<Pick<PostRow, 'key' | 'source' | 'author' | 'kind' | 'parent_id' | 'root_id' | 'emotion' | 'intensity'>> & {
    ms: number;
    id: string;
    non_factual: number | null;
  };

const KEY_COLUMNS = 'story_link, story_words, story_body';

function keysOf({ story_link, story_words, story_body }: KeyColumns): StoryKeys {
  const [words, body] = [story_words, story_body].map((sketch) => (sketch.length > 0 ? sketch : undefined));
  return { link: story_link || undefined, words, body };
}

function storyRowOf(row: CandidateRow): StoryRow {
  const inSource = (name: string): string | undefined => (name ? `${row.source} ${name}` : undefined);
  return {
    key: row.key,
    time: row.ms,
    name: inSource(row.id)!,
    parent: inSource(row.parent_id),
    root: inSource(row.root_id),
    author: inSource(row.author),
    isNews: row.kind === 'news',
    emotion: row.emotion || null,
    intensity: row.emotion ? row.intensity : null,
    nonFactual: row.non_factual,
    ...keysOf(row),
  };
}

@Injectable()
export class StoriesRepository {
  constructor(private readonly database: Database) {}

  /** The times of the oldest and the newest of a range's last `limit` posts, and their number. */
  async latestSpan(
    { condition }: Selection,
    range: TimeRange,
    limit: number,
  ): Promise<{ oldest: number; newest: number; posts: number }> {
    const [span] = await this.database.query<{ oldest: number; newest: number; posts: number }>(
      sql`SELECT toUnixTimestamp64Milli(min(time)) AS oldest, toUnixTimestamp64Milli(max(time)) AS newest, count() AS posts
          FROM (SELECT time FROM current_posts WHERE ${within('time', range)} AND ${condition} ORDER BY time DESC LIMIT ${limit})`,
    );
    return span!;
  }

  /** Oldest first: the articles, and the posts that have a link, a probe or a thread in common with another. */
  async candidates({ condition }: Selection, range: TimeRange, sought: Sought, limit: number): Promise<StoryRow[]> {
    const probes = sought.probePlaces.map((places) => {
      const values = places.map((place) => `story_words[${place + 1}]`);
      return `if(length(story_words) > ${places.at(-1)!}, toUInt64(${values.reduce((all, value) => `bitXor(${all}, ${value})`)}), 0)`;
    });
    const names = ['id', 'parent_id', 'root_id'].map((id) => `if(${id} = '', 0, cityHash64(source, ${id}))`);
    const scope = sql`FROM current_posts WHERE ${within('time', range)} AND ${condition}`;
    const rows = await this.database.query<CandidateRow>(
      sql`WITH splitByChar(char(31), key)[2] AS id,
            arrayFilter(tie -> tie != 0, [story_link, ${[...probes, ...names].join(', ')}]) AS ties
          SELECT toUnixTimestamp64Milli(time) AS ms, key, id, source, author, kind, parent_id, root_id, emotion, intensity,
            JSONExtract(news, 'nonFactual', 'Nullable(Float64)') AS non_factual, ${KEY_COLUMNS}
          ${scope} AND (kind = 'news' OR arrayExists(tie -> tie IN (
            SELECT arrayJoin(ties) AS shared ${scope} GROUP BY shared HAVING count() > 1
            UNION ALL SELECT arrayJoin(${listLiteral([...sought.probes, ...sought.links], 'UInt64')})
          ), ties))
          ORDER BY time DESC, key DESC LIMIT ${limit}`,
    );
    return rows.reverse().map(storyRowOf);
  }

  /** By key, without the posts that have been deleted. */
  async keysAt(places: PostPlace[]): Promise<Map<string, StoryKeys>> {
    if (places.length === 0) return new Map();
    const rows = await this.database.query<KeyColumns & { key: string }>(
      `SELECT key, ${KEY_COLUMNS} FROM current_posts WHERE ${atPlaces(places)}`,
    );
    return new Map(rows.map((row) => [row.key, keysOf(row)]));
  }
}
