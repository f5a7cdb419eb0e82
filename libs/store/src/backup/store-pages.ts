import type { Database } from '../database.js';
import { listLiteral } from '../list-literal.js';
import { TABLES, type TableShape, tablesIn } from '../tables.js';
import type { Page } from './backup-file.js';

export interface PageSize {
  rows: number;
  bytes: number;
}

const PAGE_SIZE: PageSize = { rows: 10_000, bytes: 4_000_000 };

/** Splits at the commas outside parentheses. */
const termsOf = (sortingKey: string): string[] => sortingKey.split(/, (?![^(]*\))/);

/** Spelt out term by term, which the primary index can use and a comparison of tuples cannot. */
function beyond([term, ...terms]: string[], [value, ...values]: string[]): string {
  const later = `${term} > ${value}`;
  return terms.length === 0 ? later : `(${later} OR (${term} = ${value} AND ${beyond(terms, values)}))`;
}

/** The sorting key, as constants, of the row that fills a page; none if the rest of the table fits in it. */
async function pageEnd(
  database: Database,
  { name, sortingKey }: TableShape,
  start: string,
  size: PageSize,
): Promise<string[] | undefined> {
  const values = termsOf(sortingKey).map((term) => `(toString(${term}), toTypeName(${term}))`);
  const [end] = await database.query<{ place: [value: string, type: string][] }>(
    `SELECT place FROM (
       SELECT place, row_number() OVER earlier AS taken, sum(weight) OVER earlier AS filled FROM (
         SELECT [${values.join(', ')}] AS place, tuple(${sortingKey}) AS rank, byteSize(*) AS weight FROM ${name}
         WHERE ${start} ORDER BY ${sortingKey} LIMIT ${size.rows}
       ) WINDOW earlier AS (ORDER BY rank ROWS UNBOUNDED PRECEDING)
     ) WHERE taken = ${size.rows} OR filled >= ${size.bytes} ORDER BY taken LIMIT 1`,
  );
  return end?.place.map(([value, type]) => `CAST(${listLiteral([value], 'String')}[1] AS ${type})`);
}

/** Each row once, in its latest version and without deleted text, however the table changes meanwhile. */
async function* tablePages(database: Database, table: TableShape, size: PageSize): AsyncIterable<Page> {
  const terms = termsOf(table.sortingKey);
  const from = table.engine === 'MergeTree' ? table.name : `${table.name} FINAL`;
  const { deletedText = 'false' } = TABLES[table.name]!;
  for (let start: string | undefined = 'true'; start;) {
    const end = await pageEnd(database, table, start, size);
    const next: string | undefined = end && beyond(terms, end);
    const rows = await database.query<{ line: string }>(
      `SELECT formatRowNoNewline('JSONEachRow', *) AS line FROM ${from}
       WHERE ${start} AND NOT (${next ?? 'false'}) AND NOT (${deletedText})`,
    );
    if (rows.length > 0) yield { table: table.name, rows: rows.map(({ line }) => line) };
    start = next;
  }
}

/**
 * All that a backup holds. It only reads, so it works on a full disk. `settle` resolves once everything that has been
 * accepted is stored: the sources' cursors, which are read before it, can then not be ahead of the posts.
 */
export async function* storePages(
  database: Database,
  { settle, size = PAGE_SIZE }: { settle?: () => Promise<void>; size?: PageSize } = {},
): AsyncGenerator<Page, void> {
  const shapes = await tablesIn(database);
  for (const [name, { rebuilt }] of Object.entries(TABLES)) {
    if (name === 'posts') await settle?.();
    if (!rebuilt) yield* tablePages(database, shapes.get(name)!, size);
  }
}
