import { KdTree } from '#affect/vad/kd-tree';
import type { KnnModel, RatedPairs } from '#affect/vad/knn';
import { pearson } from '../metrics/regression.js';
import { indexOfLargest, mean } from '../metrics/statistics.js';

export const FOLDS = 10;
const LARGEST_K = 100;

export interface FittedKnn extends KnnModel {
  /** For each output, the folds' mean Pearson's r at its k. */
  pearson: number[];
}

/** `[output][k - 1]`: Pearson's r on the held-out items. */
function correlationsByK(
  { inputs, outputs }: RatedPairs,
  kept: number[],
  heldOut: number[],
  largestK: number,
): number[][] {
  const tree = new KdTree(
    kept.map((item) => inputs[item]!),
    largestK,
  );
  const neighbours = heldOut.map((item) => tree.nearest(inputs[item]!).map((place) => kept[place]!));
  return outputs[0]!.map((_, output) => {
    const gold = heldOut.map((item) => outputs[item]![output]!);
    // A sum correlates as its mean does, so each k only adds one neighbour.
    const sums = new Float64Array(heldOut.length);
    return Array.from({ length: largestK }, (_, rank) => {
      neighbours.forEach((near, row) => (sums[row]! += outputs[near[rank]!]![output]!));
      return pearson(gold, sums);
    });
  });
}

/**
 * Chooses each output's k from 1 to 100 by ten-fold cross-validation. Items are dealt to the folds in turn,
 * unless `folds` gives each one's fold, 0..9.
 */
export function fitKnn(
  pairs: RatedPairs,
  folds: readonly number[] = pairs.inputs.map((_, item) => item % FOLDS),
): FittedKnn {
  const items = [...folds.keys()];
  const parts = [...new Set(folds)].map((fold) => ({
    kept: items.filter((item) => folds[item] !== fold),
    heldOut: items.filter((item) => folds[item] === fold),
  }));
  const largestK = Math.min(LARGEST_K, ...parts.map(({ kept }) => kept.length));
  const byFold = parts.map(({ kept, heldOut }) => correlationsByK(pairs, kept, heldOut, largestK));
  const byOutput = byFold[0]!.map((byK, output) =>
    byK.map((_, rank) => mean(byFold.map((fold) => fold[output]![rank]!))),
  );
  return {
    inputs: pairs.inputs,
    outputs: pairs.outputs,
    k: byOutput.map((byK) => indexOfLargest(byK) + 1),
    pearson: byOutput.map((byK) => Math.max(...byK)),
  };
}
