import { Injectable } from '@nestjs/common';
import type { ShownPost } from '#contracts/queries';
import { Database, inLane } from './database.js';
import { listLiteral } from './list-literal.js';
import { facetsOf } from './search/facets.js';
import { highlighted } from './search/highlights.js';
import { termsOf } from './search/terms.js';
import { indexesMatching, inRuns, type Selection } from './selection.js';
import { sql } from './sql.js';

/** The columns of `current_posts` that a selection reads. */
const TEXT_COLUMNS = ['terms', 'facets', 'emotion', 'source', 'author', 'lang', 'kind'];
const ROW_TYPE = `Tuple(UInt32, Map(String, String), ${TEXT_COLUMNS.map(() => 'String').join(', ')})`;
const ROW_NAMES = ['place', 'fields', ...TEXT_COLUMNS].map((name, at) => `post.${at + 1} AS ${name}`).join(', ');

function tupleOf(post: ShownPost, place: number): unknown[] {
  const { fields = {}, emotion, source, author = '', lang = '', kind } = post;
  return [place, fields, termsOf(post), facetsOf(post), emotion ?? '', source, author, lang, kind];
}

/** Has the store test posts that are at hand, which takes a fraction of the time of finding them in its tables. */
@Injectable()
export class Matcher {
  constructor(private readonly database: Database) {}

  /** For each selection, those of `posts` that belong to it, in their order. */
  async match(posts: ShownPost[], selections: Selection[]): Promise<ShownPost[][]> {
    const rows = listLiteral(posts.map(tupleOf), ROW_TYPE);
    const pages: ShownPost[][] = [];
    for (const run of inRuns(selections)) {
      const hits = sql`SELECT place, ${indexesMatching(run)} AS series
                       FROM (SELECT arrayJoin(${rows}) AS post, ${ROW_NAMES})`;
      const places = run.map((): number[] => []);
      for (const { place, series } of await this.database.query<{ place: number; series: number }>(
        inLane('other', hits),
      ))
        places[series]!.push(place);
      run.forEach(({ queries }, series) => {
        const page = places[series]!.sort((a, b) => a - b).map((place) => posts[place]!);
        pages.push(highlighted(page, queries));
      });
    }
    return pages;
  }
}
