import { Injectable } from '@nestjs/common';
import { Database } from './database.js';
import { conditionOf } from './search/query-condition.js';
import type { Query } from './search/query.js';
import { anyOf, joined, type Sql, sql } from './sql.js';

export interface Tally {
  posts: number;
  /** How many of them each query finds. */
  counts: number[];
}

export interface Makeup extends Tally {
  authors: number;
  reposts: number;
  copies: number;
}

export type FeatureKind = 'phrase' | 'hashtag' | 'link' | 'author';

export interface FeatureCount {
  kind: FeatureKind;
  value: string;
  posts: number;
}

/** Enough to find whatever is in one post of five hundred. The figures that users see are then counted in full. */
const SAMPLE_SIZE = 5000;
const MOST_WORDS_SAMPLED = 200;
const MOST_FEATURES = 30_000;

function tallyOf(queries: Query[]): Sql {
  const counters = queries.map((query) => sql`countIf(${conditionOf(query)})`);
  return sql`count() AS posts, [${joined(counters, ', ')}] AS counts`;
}

/** Each method takes its group of posts as a condition on `current_posts`. */
@Injectable()
export class ReasonsRepository {
  constructor(private readonly database: Database) {}

  async makeup(group: Sql, queries: Query[]): Promise<Makeup> {
    const [makeup] = await this.database.query<Makeup>(
      sql`SELECT ${tallyOf(queries)}, uniqExactIf(cityHash64(source, author), author != '') AS authors,
            countIf(kind = 'repost') AS reposts,
            countIf(kind != 'repost' AND terms != '  ') - uniqExactIf(cityHash64(terms), kind != 'repost' AND terms != '  ') AS copies
          FROM current_posts WHERE ${group}`,
    );
    return makeup!;
  }

  /** In how many posts of an even sample each word, pair of words, hashtag, link and author occurs. */
  async features(group: Sql, posts: number): Promise<{ sampled: number; features: FeatureCount[] }> {
    const rows = await this.database.query<FeatureCount | { kind: 'all'; posts: number }>(
      sql`WITH splitByChar(' ', trim(terms), ${MOST_WORDS_SAMPLED}) AS tokens,
            arrayFilter(token -> token NOT IN ('#', '@'), tokens) AS words
          SELECT feature.1 AS kind, feature.2 AS value, count() AS posts FROM (
            SELECT terms, links, author FROM current_posts
            WHERE cityHash64(key) % ${Math.ceil(posts / SAMPLE_SIZE) || 1} = 0 AND ${group}
          ) ARRAY JOIN arrayConcat(
            [('all', ''), ('author', author)],
            arrayMap(link -> ('link', link), arrayDistinct(links)),
            arrayMap(tag -> ('hashtag', tag), arrayDistinct(extractAll(terms, '# ([^ ]+)'))),
            arrayMap(phrase -> ('phrase', phrase), arrayDistinct(arrayConcat(
              arrayFilter((word, before) -> before != '#', tokens, arrayPushFront(arrayPopBack(tokens), '')),
              arrayMap((word, next) -> concat(word, ' ', next), arrayPopBack(words), arrayPopFront(words)))))
          ) AS feature
          GROUP BY kind, value HAVING kind = 'all' OR (posts > 1 AND value != '') ORDER BY posts DESC LIMIT ${MOST_FEATURES}`,
    );
    return {
      sampled: rows.find(({ kind }) => kind === 'all')?.posts ?? 0,
      features: rows.filter((row) => row.kind !== 'all'),
    };
  }

  async tally(group: Sql, queries: Query[]): Promise<Tally> {
    const [tally] = await this.database.query<Tally>(sql`SELECT ${tallyOf(queries)} FROM current_posts WHERE ${group}`);
    return tally!;
  }
}

/** Orders posts by how many of `queries` they match, then by how strongly they feel; equal wordings come once. */
export function mostTypicalFirst(queries: Query[], limit: number): Sql {
  const hits = queries.map((query) => sql`toUInt8(${conditionOf(query)}) + `);
  return sql`${joined(hits, '')} greatest(intensity.1, intensity.2, intensity.3, intensity.4, intensity.5, intensity.6) DESC, key LIMIT 1 BY cityHash64(terms) LIMIT ${limit}`;
}

export function holdsAny(queries: Query[]): Sql {
  return queries.length > 0 ? anyOf(queries.map(conditionOf)) : sql`true`;
}
