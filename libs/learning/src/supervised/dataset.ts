import { textKey } from '../corpora/text-key.js';
import { indexOfLargest } from '../metrics/statistics.js';
import { Random } from '../training/random.js';

export type Task = 'classify' | 'regress';

/** One target for each label: a one-hot class, or scores, of which an unknown one is NaN. */
export interface Row {
  text: string;
  targets: number[];
}

export interface Problem {
  task: Task;
  /** The names of the classes or of the scores. */
  labels: string[];
}

export interface Dataset extends Problem {
  rows: Row[];
}

export interface SplitDataset extends Problem {
  train: Row[];
  dev: Row[];
  test: Row[];
}

export function classesOf(labelled: readonly { text: string; label: string }[]): Dataset {
  const labels = [...new Set(labelled.map(({ label }) => label))].sort();
  const rows = labelled.map(({ text, label }) => ({ text, targets: labels.map((name) => Number(name === label)) }));
  return { task: 'classify', labels, rows };
}

export function knownValues(rows: readonly Row[], label: number): number[] {
  return rows.map(({ targets }) => targets[label]!).filter(Number.isFinite);
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Item[][] {
  return [...Map.groupBy(items, keyOf).values()];
}

/**
 * Holds out the given shares of each class. All the copies of a text land in one split, and every class keeps
 * a text to train on.
 */
export function splitByText(
  { task, labels, rows }: Dataset,
  shares: { dev: number; test: number },
  seed: number,
): SplitDataset {
  const split: SplitDataset = { task, labels, train: [], dev: [], test: [] };
  const texts = new Random(seed).shuffled(groupBy(rows, ({ text }) => textKey(text)));
  const stratumOf = ({ targets }: Row): number =>
    task === 'classify' ? indexOfLargest(targets) : targets.findIndex(Number.isFinite);
  for (const stratum of groupBy(texts, ([first]) => stratumOf(first!))) {
    const count = (share: number): number =>
      share === 0 || stratum.length < 3 ? 0 : Math.max(1, Math.round(stratum.length * share));
    const [test, dev] = [count(shares.test), count(shares.dev)];
    stratum.forEach((copies, place) => {
      for (const row of copies) split[place < test ? 'test' : place < test + dev ? 'dev' : 'train'].push(row);
    });
  }
  return split;
}
