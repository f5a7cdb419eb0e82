import { Random } from '../training/random.js';
import { type Column, columnsOf, type SparseVector } from './tf-idf.js';

export type Kernel = { kernel: 'linear' } | { kernel: 'rbf' | 'sigmoid'; gamma: number };

/** A weighted sum of kernels around the training vectors. Every kernel has 1 added, which stands in for the bias. */
interface Expansion {
  valueAt(row: number): number;
  add(row: number, amount: number): void;
  predict(vector: SparseVector): number;
}

export interface KernelSpace {
  /** Each training vector's kernel with itself. */
  diagonal: number[];
  emptyExpansion(): Expansion;
}

/** The dual of both kinds of machine: minimise ½ βᵀKβ − targets·β + margin |β|₁, with each β within its bounds. */
export interface DualProblem {
  targets: number[];
  bounds: [low: number, high: number][];
  margin: number;
}

const TOLERANCE = 0.05;
const MOST_PASSES = 40;

const squaredLength = ({ values }: SparseVector): number => values.reduce((total, value) => total + value * value, 0);

function linearSpace(vectors: readonly SparseVector[], featureCount: number): KernelSpace {
  const emptyExpansion = (): Expansion => {
    const weights = new Float64Array(featureCount);
    let bias = 0;
    const predict = ({ features, values }: SparseVector): number =>
      features.reduce((total, feature, at) => total + (weights[feature] ?? 0) * values[at]!, bias);
    const add = (row: number, amount: number): void => {
      const { features, values } = vectors[row]!;
      features.forEach((feature, at) => (weights[feature]! += amount * values[at]!));
      bias += amount;
    };
    return { predict, add, valueAt: (row) => predict(vectors[row]!) };
  };
  return { diagonal: vectors.map((vector) => squaredLength(vector) + 1), emptyExpansion };
}

function curvedSpace(
  vectors: readonly SparseVector[],
  columns: Column[],
  kernel: 'rbf' | 'sigmoid',
  gamma: number,
): KernelSpace {
  const decays = vectors.map((vector) => Math.exp(-gamma * squaredLength(vector)));
  const known = new WeakMap<SparseVector, Float32Array>();
  const kernelsWith = (vector: SparseVector): Float32Array => {
    if (known.has(vector)) return known.get(vector)!;
    const line = new Float32Array(vectors.length);
    vector.features.forEach((feature, at) => {
      const column = columns[feature];
      column?.rows.forEach((row, entry) => (line[row]! += vector.values[at]! * column.values[entry]!));
    });
    const decay = Math.exp(-gamma * squaredLength(vector));
    for (let row = 0; row < line.length; row++) {
      const product = gamma * line[row]!;
      line[row] =
        1 +
        (kernel === 'rbf'
          ? decay * decays[row]! * (product ? Math.exp(2 * product) : 1)
          : product && Math.tanh(product));
    }
    known.set(vector, line);
    return line;
  };
  const emptyExpansion = (): Expansion => {
    const coefficients = new Float64Array(vectors.length);
    const predict = (vector: SparseVector): number => {
      const line = kernelsWith(vector);
      let total = 0;
      for (let row = 0; row < line.length; row++) total += coefficients[row]! * line[row]!;
      return total;
    };
    return { predict, add: (row, amount) => (coefficients[row]! += amount), valueAt: (row) => predict(vectors[row]!) };
  };
  return { diagonal: vectors.map((vector, row) => kernelsWith(vector)[row]!), emptyExpansion };
}

/** A kernel that is not linear keeps four bytes for each pair of vectors. */
export function kernelSpace(vectors: readonly SparseVector[], choice: Kernel): KernelSpace {
  const columns = columnsOf(vectors);
  return choice.kernel === 'linear'
    ? linearSpace(vectors, columns.length)
    : curvedSpace(vectors, columns, choice.kernel, choice.gamma);
}

/** Dual coordinate descent (Hsieh et al. 2008). Returns the machine's decision function. */
export function solveSvm(
  space: KernelSpace,
  { targets, bounds, margin }: DualProblem,
): (vector: SparseVector) => number {
  const expansion = space.emptyExpansion();
  const betas = new Float64Array(targets.length);
  const random = new Random(targets.length);
  for (let pass = 0, largestStep = Infinity; pass < MOST_PASSES && largestStep > TOLERANCE; pass++) {
    largestStep = 0;
    for (const row of random.shuffled([...targets.keys()])) {
      const curvature = space.diagonal[row]!;
      const free = betas[row]! + (targets[row]! - expansion.valueAt(row)) / curvature;
      const shrunk = Math.sign(free) * Math.max(0, Math.abs(free) - margin / curvature);
      const [low, high] = bounds[row]!;
      const step = Math.min(high, Math.max(low, shrunk)) - betas[row]!;
      if (step === 0) continue;
      betas[row]! += step;
      expansion.add(row, step);
      largestStep = Math.max(largestStep, Math.abs(step) * curvature);
    }
  }
  return expansion.predict;
}
