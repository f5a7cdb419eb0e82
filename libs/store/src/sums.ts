import { BASIC_EMOTIONS, EMOTIONS, recordOf, VAD_DIMENSIONS } from '#contracts/emotions';
import type { Figures } from '#contracts/figures';

/** The columns that `post_figures` and `rollups` share. */
export const SUM_COLUMNS = [
  'posts',
  'empty',
  'unsupported_language',
  ...EMOTIONS,
  ...[...BASIC_EMOTIONS, ...VAD_DIMENSIONS].map((name) => `${name}_sum` as const),
] as const;

export type Sums = Record<(typeof SUM_COLUMNS)[number], number>;

export const TOTALS = SUM_COLUMNS.map((column) => `sum(${column}) AS ${column}`).join(', ');

export function addSums(parts: readonly Sums[]): Sums {
  return recordOf(SUM_COLUMNS, (column) => parts.reduce((total, part) => total + part[column], 0));
}

export function figuresOf(sums: Sums): Figures {
  const scored = sums.posts - sums.empty - sums.unsupported_language;
  const mean = (total: number): number => Math.round((total / scored) * 1e4) / 1e4;
  return {
    posts: sums.posts,
    scored,
    unscored: { empty: sums.empty, 'unsupported-language': sums.unsupported_language },
    emotions: recordOf(EMOTIONS, (emotion) => sums[emotion]),
    intensity: scored > 0 ? recordOf(BASIC_EMOTIONS, (emotion) => mean(sums[`${emotion}_sum`])) : null,
    vad: scored > 0 ? recordOf(VAD_DIMENSIONS, (dimension) => mean(sums[`${dimension}_sum`])) : null,
  };
}
