import { mean, sum } from './statistics.js';

export interface BinaryFigures {
  precision: number;
  /** Also called recall. */
  sensitivity: number;
  specificity: number;
  f1: number;
  /** Rows that truly have the class. */
  support: number;
}

export interface ClassificationReport {
  rows: number;
  accuracy: number;
  weightedF1: number;
  /** Over the classes that some row truly has. */
  macroF1: number;
  /** Like `specificity`, the classes' mean weighted by their support. */
  sensitivity: number;
  specificity: number;
  classes: (BinaryFigures & { label: string })[];
  /** `[true class][predicted class]`, in the order of `classes`. */
  confusion: number[][];
}

const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);

/** For one class against the rest, or one label of a multi-label task. */
export function binaryFigures(gold: readonly boolean[], predicted: readonly boolean[]): BinaryFigures {
  const support = gold.filter(Boolean).length;
  const called = predicted.filter(Boolean).length;
  const hits = gold.filter((has, row) => has && predicted[row]).length;
  return {
    precision: share(hits, called),
    sensitivity: share(hits, support),
    specificity: share(gold.length - support - called + hits, gold.length - support),
    f1: share(2 * hits, support + called),
    support,
  };
}

/** One class a row. Figures are 0..1 and cover the classes that occur on either side. */
export function classificationReport(gold: readonly string[], predicted: readonly string[]): ClassificationReport {
  const labels = [...new Set([...gold, ...predicted])].sort();
  const confusion = labels.map(() => labels.map(() => 0));
  gold.forEach((label, row) => confusion[labels.indexOf(label)]![labels.indexOf(predicted[row]!)]!++);
  const classes = labels.map((label) => {
    const marks = (column: readonly string[]): boolean[] => column.map((value) => value === label);
    return { label, ...binaryFigures(marks(gold), marks(predicted)) };
  });
  const weighted = (figure: keyof BinaryFigures): number =>
    share(sum(classes.map((figures) => figures[figure] * figures.support)), gold.length);
  return {
    rows: gold.length,
    accuracy: share(sum(confusion.map((counts, index) => counts[index]!)), gold.length),
    weightedF1: weighted('f1'),
    macroF1: mean(classes.filter(({ support }) => support > 0).map(({ f1 }) => f1)),
    sensitivity: weighted('sensitivity'),
    specificity: weighted('specificity'),
    classes,
    confusion,
  };
}

/** The chance that a positive row outscores a negative one; a tie counts half. */
export function areaUnderRoc(gold: readonly boolean[], scores: ArrayLike<number>): number {
  const order = gold.map((_, row) => row).sort((a, b) => scores[a]! - scores[b]!);
  let wins = 0;
  let negativesBelow = 0;
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && scores[order[end]!] === scores[order[start]!]) end++;
    const positives = order.slice(start, end).filter((row) => gold[row]).length;
    const negatives = end - start - positives;
    wins += positives * (negativesBelow + negatives / 2);
    negativesBelow += negatives;
  }
  return wins / (negativesBelow * (gold.length - negativesBelow));
}
