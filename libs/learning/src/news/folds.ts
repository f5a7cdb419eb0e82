import { indexOfLargest } from '../metrics/statistics.js';
import { Random } from '../training/random.js';
import type { LabelledArticle } from './corpora.js';

export type Labelled = Pick<LabelledArticle, 'nonFactual' | 'group'>;

/**
 * Each row's result from a model that saw none of its fold. Folds are of like size and mix of labels and, if groups are
 * kept `apart`, hold whole groups.
 */
export function outOfFold<Row extends Labelled, Result>(
  rows: readonly Row[],
  { folds, apart }: { folds: number; apart: boolean },
  fit: (training: Row[]) => (row: Row) => Result,
): Result[] {
  const groups = new Map<string | Row, Row[]>();
  for (const row of new Random(rows.length).shuffled(rows)) {
    const name = (apart && row.group) || row;
    if (!groups.get(name)?.push(row)) groups.set(name, [row]);
  }
  const sizes = Array.from({ length: folds }, () => [0, 0]);
  const foldOf = new Map<Row, number>();
  for (const group of [...groups.values()].sort((a, b) => b.length - a.length)) {
    const nonFactual = group.filter((row) => row.nonFactual).length;
    const counts = [group.length - nonFactual, nonFactual];
    const fold = indexOfLargest(sizes.map((size) => -size[0]! * counts[0]! - size[1]! * counts[1]!));
    sizes[fold] = sizes[fold]!.map((size, label) => size + counts[label]!);
    for (const row of group) foldOf.set(row, fold);
  }
  const models = sizes.map((_, fold) => fit(rows.filter((row) => foldOf.get(row) !== fold)));
  return rows.map((row) => models[foldOf.get(row)!]!(row));
}
