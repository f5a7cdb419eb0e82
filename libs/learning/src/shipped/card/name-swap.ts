import { indexOfLargest, mean } from '../../metrics/statistics.js';
import type { Reader } from '../benchmarks.js';

const SENTENCES = [
  'I just spoke to _ about the order.',
  '_ made me wait again and I am furious',
  'So happy that _ came through for us today!',
  'Honestly a bit worried about _ after this week',
  'The message from _ arrived on Monday.',
  'I miss the old _, it is not the same',
  'Did not expect that from _ at all',
  '_ was no help whatsoever',
];

/** Names of many origins and both sexes; and brands, of which some are ordinary words too. */
export const SWAPS = {
  'first names':
    'Emily Greg Lakisha Jamal Mohammed Fatima Priya Rahul Wei Mei Carlos Guadalupe Olga Chidi Aisha Tyrone'.split(' '),
  handles: '@emily @jamal_77 @mohammed @happy_shop @AngryBird @wei2020'.split(' '),
  brands: 'Nike Samsung Toyota Comcast Ryanair Tesco Walmart Netflix Apple Delta Target Shell'.split(' '),
};

const variantsOf = (names: string[]): string[][] =>
  SENTENCES.map((sentence) => names.map((name) => sentence.replace('_', name)));

export const NAME_SWAP_TEXTS = Object.values(SWAPS).flatMap(variantsOf).flat();

/** A text's shift is the largest distance of any of its emotions from the median of that sentence over all the names. */
export function nameSwapFigures(
  names: string[],
  read: Reader,
): { meanShift: number; largestShift: number; leadChanged: number } {
  const results = variantsOf(names).flatMap((texts) => {
    const rows = texts.map((text) => read(text).emotions);
    const medians = rows[0]!.map(
      (_, column) => rows.map((row) => row[column]!).sort((a, b) => a - b)[rows.length >> 1]!,
    );
    return rows.map((row) => ({
      shift: Math.max(...row.map((value, column) => Math.abs(value - medians[column]!))),
      changed: indexOfLargest(row) !== indexOfLargest(medians),
    }));
  });
  const shifts = results.map(({ shift }) => shift);
  return {
    meanShift: mean(shifts),
    largestShift: Math.max(...shifts),
    leadChanged: mean(results.map(({ changed }) => Number(changed))),
  };
}
