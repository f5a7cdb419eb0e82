import { logistic, standardised, type Term } from '#affect/news/news-model';
import { mean, standardDeviation, sum } from '../metrics/statistics.js';

export interface Sample {
  /** NaN where unknown. */
  features: number[];
  nonFactual: boolean;
  weight: number;
}

export interface Regression {
  bias: number;
  terms: Term[];
}

const MOST_STEPS = 30;
const SETTLED_BELOW = 0.01;

/** Solves a symmetric, positive definite system, of which only the upper triangle is given. Overwrites both. */
function solve(matrix: Float64Array[], right: Float64Array): Float64Array {
  const size = right.length;
  for (let pivot = 0; pivot < size; pivot++) {
    for (let row = pivot + 1; row < size; row++) {
      const factor = matrix[pivot]![row]! / matrix[pivot]![pivot]!;
      for (let column = row; column < size; column++) matrix[row]![column]! -= factor * matrix[pivot]![column]!;
      right[row]! -= factor * right[pivot]!;
    }
  }
  for (let row = size - 1; row >= 0; row--) {
    for (let column = row + 1; column < size; column++) right[row]! -= matrix[row]![column]! * right[column]!;
    right[row]! /= matrix[row]![row]!;
  }
  return right;
}

/** Newton's method on the weighted mean log loss, plus half of each penalty times its coefficient's square. */
export function fitCoefficients(
  inputs: number[][],
  samples: readonly Sample[],
  penalties: number[],
  start?: Float64Array,
): Float64Array {
  const size = penalties.length;
  const total = sum(samples.map(({ weight }) => weight));
  const coefficients = start?.slice() ?? new Float64Array(size);
  for (let step = 0, largest = Infinity; step < MOST_STEPS && largest > SETTLED_BELOW; step++) {
    const gradient = coefficients.map((coefficient, at) => coefficient * penalties[at]!);
    const curvature = penalties.map((penalty, at) => new Float64Array(size).fill(penalty, at, at + 1));
    inputs.forEach((input, row) => {
      let logOdds = 0;
      for (let at = 0; at < size; at++) logOdds += input[at]! * coefficients[at]!;
      const chance = logistic(logOdds);
      const { weight, nonFactual } = samples[row]!;
      for (let at = 0; at < size; at++) {
        const weighted = (input[at]! * weight) / total;
        gradient[at]! += weighted * (chance - Number(nonFactual));
        const [line, bend] = [curvature[at]!, weighted * chance * (1 - chance)];
        for (let other = at; other < size; other++) line[other]! += bend * input[other]!;
      }
    });
    const change = solve(curvature, gradient);
    change.forEach((amount, at) => (coefficients[at]! -= amount));
    largest = Math.max(...change.map(Math.abs));
  }
  return coefficients;
}

/** Logistic regressions on standardised features, one for each list of the features' ridge penalties. */
export function fitRegressions(samples: readonly Sample[], trials: readonly number[][]): Regression[] {
  const scales = samples[0]!.features.map((_, at) => {
    const known = samples.map(({ features }) => features[at]!).filter(Number.isFinite);
    return { mean: mean(known) || 0, deviation: standardDeviation(known) || Number.MAX_SAFE_INTEGER };
  });
  const inputs = samples.map(({ features }) => [1, ...features.map((value, at) => standardised(value, scales[at]!))]);
  let last: Float64Array | undefined;
  return trials.map((penalties) => {
    last = fitCoefficients(inputs, samples, [0, ...penalties], last);
    const [bias, ...weights] = last;
    return { bias: bias!, terms: scales.map((scale, at) => ({ ...scale, weight: weights[at]! })) };
  });
}

export function logOddsOf({ bias, terms }: Regression, features: readonly number[]): number {
  return terms.reduce((total, term, at) => total + term.weight * standardised(features[at]!, term), bias);
}
