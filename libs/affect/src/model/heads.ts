import type { Head } from './manifest.js';

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** The network's outputs are the labels of all heads, side by side. */
export function outputSize(heads: readonly Head[]): number {
  return heads.reduce((sum, head) => sum + head.labels.length, 0);
}

/** Where each head's first label lies among the outputs. */
export function headOffsets(heads: readonly Head[]): number[] {
  return heads.map((_, index) => outputSize(heads.slice(0, index)));
}

/** A head's values from the logits that start at `offset`. Cuts rescale the odds, so that each cut lands on 0.5. */
export function activate({ kind, labels, cuts }: Head, logits: ArrayLike<number>, offset: number): number[] {
  const values = labels.map((_, index) => logits[offset + index]!);
  if (kind === 'regression') return values;
  if (kind === 'multi-label') {
    return values.map((logit, index) => {
      const cut = cuts?.[index] ?? 0.5;
      return 1 / (1 + (Math.exp(-logit) * cut) / (1 - cut));
    });
  }
  const largest = Math.max(...values);
  const powers = values.map((logit) => Math.exp(logit - largest));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}
