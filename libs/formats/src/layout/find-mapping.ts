import type { ReadOptions } from '#contracts/intake';
import { cellText, columnsOf, findColumn, listOfNames, nameKey, noSuchColumn } from '../columns.js';
import { UnsettledError } from '../errors.js';
import { type Mapping, OWN_MAPPING } from './mapper.js';
import { type Table, withName } from '../rows/open-table.js';
import type { Row } from '../rows/row.js';
import { MAYBE_TEXT, USUAL_NAMES } from './usual-names.js';

export type ColumnOptions = Pick<ReadOptions, 'text' | 'id' | 'time' | 'author'>;

const NOT_WORDING = /^([\d\s.,+-]*|true|false|https?:\S+)$/i;
/** X's own `source` column names the app that a post was written in. */
const CLIENT_APP = /^<a |^Twitter (for|Web) /;

/** The rows that need a mapping. Naming the text's column asks for one even for a platform's own records. */
export function rowsToMap({ sample }: Table, { text }: ColumnOptions): Row[] {
  return text ? sample : sample.filter(({ content, values }) => content === undefined && values.type !== 'delete');
}

export const cellsOf = (rows: Row[], column: string): string[] =>
  rows.map(({ values }) => cellText(values, column)).filter(Boolean);

export function usualColumns(columns: string[], names: string[]): string[] {
  const keys = columns.map(nameKey);
  return names.flatMap((name) => columns.filter((_, index) => keys[index] === name));
}

function findText(columns: string[], rows: Row[], tabular: boolean): string | undefined {
  if (!tabular && columns.includes('text') && !columns.includes('full_text')) return 'text';
  let likely = usualColumns(columns, USUAL_NAMES.text);
  if (nameKey(likely[0] ?? '') === 'fulltext') return likely[0];
  if (likely.length === 0) likely = usualColumns(columns, USUAL_NAMES.excerpt).slice(0, 1);
  if (likely.length === 0) likely = columns.filter((column) => MAYBE_TEXT.test(nameKey(column)));
  if (likely.length <= 1) return likely[0];
  const worded = likely.filter((column) => cellsOf(rows, column).some((cell) => !NOT_WORDING.test(cell)));
  if (worded.length <= 1) return worded[0] ?? likely[0];
  throw new UnsettledError(`the text could be in any of ${listOfNames(worded)}; choose with --text COLUMN`, 'text');
}

/**
 * Which column holds which part of a post: those that the user named, then those with usual names. The time is left
 * to `findTime` unless it was named, since scoring needs none.
 */
export function findMapping(table: Table, options: ColumnOptions = {}): Mapping {
  try {
    return mappingOf(table, options);
  } catch (error) {
    throw withName(table.name, error);
  }
}

function mappingOf(table: Table, options: ColumnOptions): Mapping {
  const rows = rowsToMap(table, options);
  const columns = table.tabular ? table.columns : columnsOf(rows.map(({ values }) => values));
  const mapping: Mapping = {};
  const free = (): string[] => columns.filter((column) => !Object.values(mapping).includes(column));
  for (const part of ['text', 'id', 'time', 'author'] as const) {
    const name = options[part];
    if (name === undefined || columns.length === 0) continue;
    mapping[part] = findColumn(columns, name);
    if (!mapping[part]) throw new UnsettledError(noSuchColumn(columns, name, part), part);
  }
  mapping.text ??= findText(free(), rows, table.tabular);
  for (const [part, names] of Object.entries(USUAL_NAMES) as [keyof Mapping, string[]][]) {
    if (part === 'text' || part === 'time' || (part === 'excerpt' && options.text)) continue;
    const candidates = usualColumns(free(), names);
    mapping[part] ??= candidates.find((column) => rows.some(({ values }) => cellText(values, column))) ?? candidates[0];
  }
  // Among a platform's own records, one without a text is only a bad record.
  const hasPosts = !options.text && table.sample.some(({ content }) => content !== undefined);
  if (!mapping.text && !mapping.title && columns.length > 0 && !hasPosts) {
    const remedy = `name it with --text COLUMN${table.tabular ? ', or by number (--text 1) if there is no header' : ''}`;
    throw new UnsettledError(`none of ${listOfNames(columns)} is a usual name for the text; ${remedy}`, 'text');
  }
  if (mapping.source && cellsOf(rows, mapping.source).some((cell) => CLIENT_APP.test(cell))) delete mapping.source;
  if (table.tabular) return mapping;
  // Records of JSON need not all have the same keys, so a later one may still use any of Moodwire's own.
  for (const [part, key] of Object.entries(OWN_MAPPING) as [keyof Mapping, string][]) {
    const unclaimed =
      part === 'links' || part === 'hashtags' ? !Object.values(mapping).includes(key) : !columns.includes(key);
    if (unclaimed && part !== 'time') mapping[part] ??= key;
  }
  return mapping;
}
