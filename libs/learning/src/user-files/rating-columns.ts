import { listOfNames } from '#formats/columns';
import { quoted } from '#formats/errors';
import type { Table } from '#formats/rows/open-table';
import { faultIn } from './table.js';

/** Each rating's name, and what published norms call it. */
const NAMES: Record<string, string[]> = {
  valence: ['valence', 'val', 'v', 'pleasure'],
  arousal: ['arousal', 'aro', 'a'],
  dominance: ['dominance', 'dom', 'd'],
  joy: ['joy', 'happiness', 'hap'],
  anger: ['anger', 'ang'],
  sadness: ['sadness', 'sad'],
  fear: ['fear'],
  disgust: ['disgust', 'dis'],
  surprise: ['surprise'],
};
export const RATING_SPELLINGS = Object.values(NAMES).flat();

const SPREAD_OR_COUNT = /^(sd|std|stdev|se|var|n|rat|raters|count)$/;
/** In order, what marks the one column to use among several of a rating: `V.Mean.Sum` before `V.Mean.F`. */
const PREFERRED = [/^(mean|mn|avg|intensity)$/, /^(all|sum)$/];

const wordsOf = (column: string): string[] =>
  column
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

/** The rating that a column's name stands for. A single letter counts only alone or beside "mean". */
export function ratingOf(column: string): string | undefined {
  const words = wordsOf(column);
  if (words.some((word) => SPREAD_OR_COUNT.test(word))) return undefined;
  const telling = words.filter((word) => word.length > 1 || words.length === 1 || words.includes('mean'));
  return Object.keys(NAMES).find((name) => NAMES[name]!.some((spelling) => telling.includes(spelling)));
}

/** The column that holds a rating; undefined if there is none. */
export function findRatingColumn(table: Table, rating: string): string | undefined {
  let candidates = table.columns.filter((column) => ratingOf(column) === rating);
  const narrow = (test: (column: string) => boolean): void => {
    if (candidates.some(test)) candidates = candidates.filter(test);
  };
  narrow((column) => column.toLowerCase() === rating);
  for (const mark of PREFERRED) narrow((column) => wordsOf(column).some((word) => mark.test(word)));
  if (candidates.length <= 1) return candidates[0];
  throw faultIn(
    table,
    `${rating} could be any of ${listOfNames(candidates)}. Rename the right one to ${quoted(rating)}.`,
  );
}

export function ratingColumns(table: Table, ratings: readonly string[]): string[] {
  const columns = ratings.map((rating) => findRatingColumn(table, rating));
  const missing = ratings.filter((_, index) => columns[index] === undefined);
  if (missing.length === 0) return columns as string[];
  throw faultIn(table, `it has no column for ${missing.join(', ')}; the columns are ${listOfNames(table.columns)}.`);
}
