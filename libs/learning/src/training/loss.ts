import { activate, headOffsets, outputSize, sigmoid } from '#affect/model/heads';
import type { Head } from '#affect/model/manifest';
import type { Example } from './example.js';

export interface LossWeights {
  /** By head, one factor for each label: on the class's examples, on a multi-label's positives, or on a score's error. */
  classWeights?: Record<string, number[]>;
}

export interface Loss {
  /** The mean over the examples, of the sum over their heads. */
  value: number;
  /** Of `value`, by each logit. */
  gradient: Float32Array;
}

const softplus = (x: number): number => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));

/** n / (k n_c), which gives every class the same total weight (Kratzwald et al. 2018, equations 1 and 2). */
export function balancedClassWeights(examples: readonly Pick<Example, 'targets'>[], head: string): number[] {
  const rows = examples.map(({ targets }) => targets[head]).filter((row) => row !== undefined);
  const counts = (rows[0] ?? []).map((_, label) => rows.reduce((sum, row) => sum + (row[label] || 0), 0));
  return counts.map((count) => (count > 0 ? rows.length / (counts.length * count) : 1));
}

/** One example's loss under one head: cross-entropy, or squared error for scores. Writes its slope by each logit. */
function headLoss(
  head: Head,
  logits: Float32Array,
  targets: number[],
  factors: number[],
  slopes: Float32Array,
): number {
  const probabilities = head.kind === 'single-label' ? activate(head, logits, 0) : [];
  let loss = 0;
  targets.forEach((target, label) => {
    if (Number.isNaN(target)) return;
    const [logit, factor] = [logits[label]!, factors[label] ?? 1];
    if (head.kind === 'regression') {
      loss += factor * (logit - target) ** 2;
      slopes[label] = 2 * factor * (logit - target);
    } else if (head.kind === 'multi-label') {
      loss += factor * target * softplus(-logit) + (1 - target) * softplus(logit);
      slopes[label] = (1 - target) * sigmoid(logit) - factor * target * sigmoid(-logit);
    } else if (target > 0) {
      loss -= factor * target * Math.log(Math.max(probabilities[label]!, Number.MIN_VALUE));
      probabilities.forEach((probability, other) => (slopes[other]! += factor * target * probability));
      slopes[label]! -= factor * target;
    }
  });
  return loss;
}

/** In plain code, because a batch mixes tasks: as tensors, each head would cost dozens of tiny operations a step. */
export function lossOf(
  heads: readonly Head[],
  logits: Float32Array,
  examples: readonly Example[],
  { classWeights = {} }: LossWeights = {},
): Loss {
  const [width, offsets] = [outputSize(heads), headOffsets(heads)];
  const gradient = new Float32Array(logits.length);
  let value = 0;
  examples.forEach(({ targets, weight = 1, emphasis }, row) => {
    heads.forEach((head, index) => {
      const wanted = targets[head.name];
      if (!wanted) return;
      const share = (weight * (emphasis?.[head.name] ?? 1)) / examples.length;
      const start = row * width + offsets[index]!;
      const slopes = gradient.subarray(start, start + head.labels.length);
      value += share * headLoss(head, logits.subarray(start), wanted, classWeights[head.name] ?? [], slopes);
      for (let label = 0; label < slopes.length; label++) slopes[label]! *= share;
    });
  });
  return { value, gradient };
}
