import { indexOfLargest, mean, standardDeviation, sum } from '../metrics/statistics.js';
import { knownValues, type Row, type SplitDataset } from '../supervised/dataset.js';
import { merit, type Report, reportOn } from '../supervised/report.js';
import { growForest } from './forest.js';
import { type DualProblem, type Kernel, kernelSpace, solveSvm } from './svm.js';
import { fitTfIdf, type SparseVector } from './tf-idf.js';

export const BASELINES = ['forest', 'svm'] as const;
export type Baseline = (typeof BASELINES)[number];

export const BASELINE_GRID = {
  trees: 100,
  breadths: [1, 4],
  depths: [32, 128, 4096],
  linearCosts: [2 ** -5, 2 ** -3, 2 ** -1, 2 ** 1, 2 ** 3],
  curvedCosts: [2 ** -1, 2 ** 1],
  curvedKernels: [
    { kernel: 'rbf', gamma: 2 ** -1 },
    { kernel: 'rbf', gamma: 2 ** 1 },
    { kernel: 'sigmoid', gamma: 2 ** -1 },
  ] satisfies Kernel[],
  /** In standard deviations of the score. */
  regressionMargin: 0.1,
};

/** Past this, a kernel matrix takes over 250 MB, and only the linear machine is tried. */
const MOST_ROWS_FOR_KERNELS = 8000;

interface Candidate {
  settings: object;
  predict(vector: SparseVector): number[];
}

export interface BaselineResult {
  /** What did best on the development rows: one entry for classes, or one for each score. */
  settings: object[];
  dev: Report;
  test: Report;
}

/** Equation 2 of the paper, for each row. */
function rowWeights({ task, labels, train }: SplitDataset): number[] {
  if (task === 'regress') return train.map(() => 1);
  const sizes = labels.map((_, label) => sum(knownValues(train, label)));
  return train.map(({ targets }) => train.length / (labels.length * sizes[indexOfLargest(targets)]!));
}

function* forests(data: SplitDataset, vectors: SparseVector[], seed: number): Generator<Candidate> {
  const { trees, breadths, depths } = BASELINE_GRID;
  const targets = data.train.map((row) => row.targets);
  for (const breadth of breadths) {
    const forest = growForest({ vectors, targets, weights: rowWeights(data), trees, breadth, seed });
    for (const depth of depths)
      yield { settings: { trees, breadth, depth }, predict: (vector) => forest(vector, depth) };
  }
}

/** One machine for a score, or one for each class against the rest. */
function* machines(data: SplitDataset, vectors: SparseVector[]): Generator<Candidate> {
  const { linearCosts, curvedCosts, curvedKernels, regressionMargin } = BASELINE_GRID;
  const weights = rowWeights(data);
  const scores = knownValues(data.train, 0);
  const [centre, spread] = data.task === 'regress' ? [mean(scores), standardDeviation(scores) || 1] : [0, 1];
  const problemOf = (label: number, cost: number): DualProblem => {
    if (data.task === 'regress') {
      const targets = scores.map((score) => (score - centre) / spread);
      return { targets, bounds: targets.map(() => [-cost, cost]), margin: regressionMargin };
    }
    const targets = data.train.map((row) => 2 * row.targets[label]! - 1);
    return {
      targets,
      bounds: targets.map((side, row) => (side > 0 ? [0, cost * weights[row]!] : [-cost * weights[row]!, 0])),
      margin: 0,
    };
  };
  const kernels: Kernel[] = [{ kernel: 'linear' }, ...(vectors.length > MOST_ROWS_FOR_KERNELS ? [] : curvedKernels)];
  for (const kernel of kernels) {
    const space = kernelSpace(vectors, kernel);
    for (const cost of kernel.kernel === 'linear' ? linearCosts : curvedCosts) {
      const deciders = data.labels.map((_, label) => solveSvm(space, problemOf(label, cost)));
      yield {
        settings: { ...kernel, cost },
        predict: (vector) => deciders.map((decide) => centre + spread * decide(vector)),
      };
    }
  }
}

function bestCandidate(
  baseline: Baseline,
  data: SplitDataset,
  seed: number,
): { settings: object; predict(row: Row): number[] } {
  const vectorOf = fitTfIdf(data.train.map(({ text }) => text));
  const [train, dev] = [data.train, data.dev].map((rows) => rows.map(({ text }) => vectorOf(text)));
  let best: (Candidate & { merit: number }) | undefined;
  for (const candidate of baseline === 'forest' ? forests(data, train!, seed) : machines(data, train!)) {
    const result = merit(reportOn(data, data.dev, dev!.map(candidate.predict)));
    if (!best || result > best.merit) best = { ...candidate, merit: result };
  }
  return { settings: best!.settings, predict: ({ text }) => best!.predict(vectorOf(text)) };
}

function oneScore(data: SplitDataset, label: number): SplitDataset {
  const rated = (rows: Row[]): Row[] =>
    rows
      .map(({ text, targets }) => ({ text, targets: [targets[label]!] }))
      .filter(({ targets }) => Number.isFinite(targets[0]));
  return { task: 'regress', labels: [data.labels[label]!], train: rated(data.train), dev: rated(data.dev), test: [] };
}

/** Tf-idf with a random forest or a support vector machine, whose settings are chosen on the development rows. */
export function runBaseline(baseline: Baseline, data: SplitDataset, seed: number): BaselineResult {
  const parts = data.task === 'classify' ? [data] : data.labels.map((_, label) => oneScore(data, label));
  const models = parts.map((part) => bestCandidate(baseline, part, seed));
  const report = (rows: Row[]): Report =>
    reportOn(
      data,
      rows,
      rows.map((row) => models.flatMap((model) => model.predict(row))),
    );
  return { settings: models.map(({ settings }) => settings), dev: report(data.dev), test: report(data.test) };
}
