import type { Emotion } from '#contracts/emotions';
import { conditionOf } from './search/query-condition.js';
import type { Query } from './search/query.js';
import { allOf, bound, joined, type Sql, sql, TRUE } from './sql.js';

/** Which posts a view is about. */
export interface Selection {
  condition: Sql;
  /** The queries behind the condition, for highlighting. */
  queries: Query[];
  /** The key of rollups that count exactly these posts over all history, where there are any. */
  rollup?: string;
}

export const ALL_POSTS: Selection = { condition: TRUE, queries: [], rollup: '' };

const OUR_FIELDS = ['source', 'author', 'lang', 'kind'];
/** A ClickHouse server takes a thousand values in one request. */
const MOST_BOUND_VALUES = 400;

export function fieldValue(name: string): Sql {
  return OUR_FIELDS.includes(name) ? sql`${name}` : sql`fields[${bound(name)}]`;
}

export function narrowed({ condition, queries }: Selection, by: Sql, query?: Query): Selection {
  return { condition: allOf([condition, by]), queries: query ? [...queries, query] : queries };
}

export function withEmotion(selection: Selection, emotion: Emotion | undefined): Selection {
  return emotion ? narrowed(selection, conditionOf({ type: 'emotion', emotion })) : selection;
}

/** Gives a post's row once for each selection that it belongs to, as that selection's index. One scan serves them all. */
export function indexesMatching(selections: readonly Selection[]): Sql {
  const conditions = selections.map(({ condition }) => condition);
  return sql`arrayJoin(arrayFilter((index, hit) -> hit, range(${selections.length}), [${joined(conditions, ', ')}]))`;
}

/** Splits selections into runs that fit one request. */
export function inRuns<Item extends Selection>(selections: readonly Item[]): Item[][] {
  const runs: Item[][] = [];
  let values = Infinity;
  for (const selection of selections) {
    const own = Object.keys(selection.condition.params).length;
    if ((values += own) > MOST_BOUND_VALUES) {
      runs.push([]);
      values = own;
    }
    runs.at(-1)!.push(selection);
  }
  return runs;
}
