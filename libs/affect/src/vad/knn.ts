import { KdTree } from './kd-tree.js';

/** Items rated in two ways: `inputs[i]` and `outputs[i]` are one item's. */
export interface RatedPairs {
  inputs: readonly (readonly number[])[];
  outputs: readonly (readonly number[])[];
}

export interface KnnModel extends RatedPairs {
  /** How many neighbours each output is the mean of. */
  k: readonly number[];
}

/** k-nearest-neighbour regression on unscaled inputs (Buechel & Hahn 2017). One search serves all the outputs. */
export class KnnRegressor {
  private readonly tree: KdTree;
  private readonly targets: { k: number; values: Float64Array }[];

  constructor({ inputs, outputs, k }: KnnModel) {
    this.tree = new KdTree(inputs, Math.max(...k));
    this.targets = k.map((count, target) => ({
      k: Math.min(count, inputs.length),
      values: Float64Array.from(outputs, (output) => output[target]!),
    }));
  }

  predict(input: ArrayLike<number>): number[] {
    const neighbours = this.tree.nearest(input);
    return this.targets.map(({ k, values }) => {
      let total = 0;
      for (let rank = 0; rank < k; rank++) total += values[neighbours[rank]!]!;
      return total / k;
    });
  }
}
