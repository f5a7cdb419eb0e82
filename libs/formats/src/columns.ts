import { UserError } from '#platform/user-error';
import { quoted } from './errors.js';
import { isObject, type JsonObject } from './json-text.js';

const DEEPEST_COLUMN = 3;

/** A column's name without case, spaces or punctuation: `Tweet ID` and `tweet_id` are one name. */
export function nameKey(name: string): string {
  return name.toLowerCase().replace(/[\s_.:()-]+/g, '');
}

export function listOfNames(names: readonly string[]): string {
  return names.slice(0, 40).map(quoted).join(', ') + (names.length > 40 ? ', …' : '');
}

export function findColumn(columns: readonly string[], name: string): string | undefined {
  return columns.includes(name) ? name : columns.find((column) => nameKey(column) === nameKey(name));
}

export function noSuchColumn(columns: readonly string[], name: string, flag: string): string {
  return `--${flag} ${quoted(name)} is not a column; the columns are ${listOfNames(columns)}`;
}

/** The column that the user named with `--flag`, in any case. */
export function columnNamed(columns: readonly string[], name: string, flag: string): string {
  const column = findColumn(columns, name);
  if (column === undefined) throw new UserError(noSuchColumn(columns, name, flag));
  return column;
}

/** The value under a key, or at a dotted path. A caller with many rows splits the `path` once. */
export function valueAt(values: JsonObject, column: string | undefined, path?: string[]): unknown {
  if (column === undefined) return undefined;
  const value = values[column];
  if (value !== undefined || !column.includes('.')) return value;
  return (path ?? column.split('.')).reduce<unknown>((inner, key) => (inner as JsonObject | undefined)?.[key], values);
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : value == null ? '' : JSON.stringify(value);
}

export const cellText = (values: JsonObject, column: string): string => asText(valueAt(values, column));

/** Visits each value that is not an object, under its dotted path. */
export function eachCell(
  values: object,
  visit: (column: string, value: unknown) => void,
  prefix = '',
  depth = 1,
): void {
  for (const key in values) {
    const value = (values as JsonObject)[key];
    if (depth < DEEPEST_COLUMN && isObject(value)) eachCell(value, visit, `${prefix}${key}.`, depth + 1);
    else visit(prefix + key, value);
  }
}

export function columnsOf(records: readonly object[]): string[] {
  const columns = new Set<string>();
  for (const record of records) eachCell(record, (column) => columns.add(column));
  return [...columns];
}
