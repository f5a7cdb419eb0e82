import { type ClassificationReport, classificationReport } from '../metrics/classification.js';
import { meanSquaredError, pearson } from '../metrics/regression.js';
import { indexOfLargest, mean } from '../metrics/statistics.js';
import type { Problem, Row } from './dataset.js';

/** `[row][label]` */
export type Predictions = readonly ArrayLike<number>[];

export interface RegressionReport {
  rows: number;
  /** Like `pearson`, the mean over `scores`. */
  mse: number;
  pearson: number;
  scores: { label: string; rows: number; mse: number; pearson: number }[];
}

export type Report = ClassificationReport | RegressionReport;

export function regressionReport(
  labels: readonly string[],
  rows: readonly Row[],
  predictions: Predictions,
): RegressionReport {
  const scores = labels.map((label, column) => {
    const known = [...rows.keys()].filter((row) => Number.isFinite(rows[row]!.targets[column]));
    const gold = known.map((row) => rows[row]!.targets[column]!);
    const predicted = known.map((row) => predictions[row]![column]!);
    return { label, rows: known.length, mse: meanSquaredError(gold, predicted), pearson: pearson(gold, predicted) };
  });
  const rated = scores.filter((score) => score.rows > 0);
  return {
    rows: rows.length,
    mse: mean(rated.map((score) => score.mse)),
    pearson: mean(rated.map((score) => score.pearson)),
    scores,
  };
}

export function reportOn({ task, labels }: Problem, rows: readonly Row[], predictions: Predictions): Report {
  if (task === 'regress') return regressionReport(labels, rows, predictions);
  const leading = (values: ArrayLike<number>): string => labels[indexOfLargest(values)]!;
  return classificationReport(
    rows.map(({ targets }) => leading(targets)),
    predictions.map(leading),
  );
}

/** One figure by which to choose between models; higher is better. */
export function merit(report: Report): number {
  return 'weightedF1' in report ? report.weightedF1 : -report.mse;
}
