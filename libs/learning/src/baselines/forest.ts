import { Random } from '../training/random.js';
import { type Column, columnsOf, type SparseVector } from './tf-idf.js';

interface Cut {
  feature: number;
  /** Vectors with a larger value go to `above`. */
  threshold: number;
}

interface TreeNode {
  /** Inner nodes have one too, so that a full tree can answer as any shallower one would. */
  mean: number[];
  split: (Cut & { above: TreeNode; below: TreeNode }) | undefined;
}

export interface ForestPlan {
  vectors: readonly SparseVector[];
  /** On one-hot targets, the squared error that a split lowers is the Gini impurity. */
  targets: readonly number[][];
  weights: readonly number[];
  trees: number;
  /** Features tried at a split, as a multiple of the square root of their number. */
  breadth: number;
  seed: number;
}

const leaf = (): TreeNode => ({ mean: [], split: undefined });

class TreeGrower {
  /** The node that each row was last seen in. */
  private readonly marks: Int32Array;
  private mark = 0;
  /** Each row's weight times the number of times that the bootstrap drew it. */
  private readonly weights: Float64Array;
  private readonly above: Float64Array;

  constructor(
    private readonly plan: ForestPlan,
    private readonly columns: Column[],
    private readonly random: Random,
  ) {
    this.marks = new Int32Array(plan.vectors.length);
    this.weights = new Float64Array(plan.vectors.length);
    this.above = new Float64Array(plan.targets[0]!.length);
    for (let draw = 0; draw < plan.vectors.length; draw++) {
      const row = random.below(plan.vectors.length);
      this.weights[row]! += plan.weights[row]!;
    }
  }

  /** Without recursion: on sparse text a tree can be thousands of nodes deep. */
  grow(): TreeNode {
    const root = leaf();
    const open = [{ node: root, rows: [...this.weights.keys()].filter((row) => this.weights[row]! > 0) }];
    for (let next = open.pop(); next; next = open.pop()) {
      const { node, rows } = next;
      const cut = this.examine(node, rows);
      if (!cut) continue;
      node.split = { feature: cut.feature, threshold: cut.threshold, above: leaf(), below: leaf() };
      const column = this.columns[cut.feature]!;
      const above = column.rows.filter(
        (row, at) => this.marks[row] === this.mark && column.values[at]! > cut.threshold,
      );
      for (const row of above) this.marks[row] = 0;
      open.push(
        { node: node.split.above, rows: above },
        { node: node.split.below, rows: rows.filter((row) => this.marks[row] !== 0) },
      );
    }
    return root;
  }

  /** Sets the node's mean, and finds the best cut among a random choice of features. */
  private examine(node: TreeNode, rows: number[]): Cut | undefined {
    const { marks, weights, random, columns, plan } = this;
    const sums = plan.targets[0]!.map(() => 0);
    let weight = 0;
    let squares = 0;
    this.mark++;
    for (const row of rows) {
      marks[row] = this.mark;
      weight += weights[row]!;
      const targets = plan.targets[row]!;
      for (let output = 0; output < sums.length; output++) {
        sums[output]! += weights[row]! * targets[output]!;
        squares += weights[row]! * targets[output]! ** 2;
      }
    }
    node.mean = sums.map((total) => total / weight);
    if (squares - sums.reduce((total, value) => total + value ** 2 / weight, 0) < 1e-9) return undefined;

    const best = { gain: 1e-12, feature: -1, threshold: 0 };
    const tries = plan.breadth * Math.sqrt(columns.length);
    for (let tried = 0; tried < tries; tried++) this.tryFeature(random.below(columns.length), node.mean, weight, best);
    // A small node seldom holds any of those features, so it draws from its own until one splits it.
    for (let tried = 0; best.feature < 0 && tried < tries; tried++) {
      const { features } = plan.vectors[random.pick(rows)]!;
      if (features.length > 0) this.tryFeature(random.pick(features), node.mean, weight, best);
    }
    return best.feature < 0 ? undefined : { feature: best.feature, threshold: best.threshold };
  }

  private tryFeature(feature: number, mean: number[], weight: number, best: Cut & { gain: number }): void {
    const { marks, mark, weights, above, plan } = this;
    const { rows, values } = this.columns[feature]!;
    let aboveWeight = 0;
    let previous = 0;
    // The step past the column's end weighs the cut between the rows that have the feature and those that lack it.
    for (let at = 0; at <= rows.length; at++) {
      if (at < rows.length && marks[rows[at]!] !== mark) continue;
      const value = at < rows.length ? values[at]! : 0;
      if (previous - value > 1e-9 && weight - aboveWeight > 1e-9) {
        let deviation = 0;
        for (let output = 0; output < above.length; output++)
          deviation += (above[output]! - aboveWeight * mean[output]!) ** 2;
        const gain = (deviation * weight) / (aboveWeight * (weight - aboveWeight));
        if (gain > best.gain) Object.assign(best, { gain, feature, threshold: (value + previous) / 2 });
      }
      if (at === rows.length) return;
      if (aboveWeight === 0) above.fill(0);
      const row = rows[at]!;
      for (let output = 0; output < above.length; output++)
        above[output]! += weights[row]! * plan.targets[row]![output]!;
      aboveWeight += weights[row]!;
      previous = value;
    }
  }
}

/** A random forest (Breiman 2001) over sparse vectors. The result predicts with its trees cut off at a depth. */
export function growForest(plan: ForestPlan): (vector: SparseVector, depth: number) => number[] {
  const columns = columnsOf(plan.vectors);
  const trees = Array.from({ length: plan.trees }, (_, tree) =>
    new TreeGrower(plan, columns, new Random(plan.seed, tree)).grow(),
  );
  const dense = new Float64Array(columns.length);
  return ({ features, values }, depth) => {
    dense.fill(0);
    features.forEach((feature, at) => (dense[feature] = values[at]!));
    const prediction = plan.targets[0]!.map(() => 0);
    for (let node of trees) {
      for (let level = 0; node.split && level < depth; level++) {
        node = dense[node.split.feature]! > node.split.threshold ? node.split.above : node.split.below;
      }
      node.mean.forEach((value, output) => (prediction[output]! += value / trees.length));
    }
    return prediction;
  };
}
