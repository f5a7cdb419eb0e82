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

/** One value for each output, under the names of the heads. */
export function byHead(heads: readonly Head[], values: readonly number[]): Record<string, number[]> {
  const offsets = headOffsets(heads);
  return Object.fromEntries(
    heads.map(({ name, labels }, at) => [name, values.slice(offsets[at], offsets[at]! + labels.length)]),
  );
}

/** Rescales a probability's odds, so that the cut lands on 0.5. A cut of `1 - cut` undoes it. */
export function afterCut(probability: number, cut = 0.5): number {
  const weighed = probability * (1 - cut);
  return weighed / (weighed + (1 - probability) * cut);
}

/** A label's value as it is served, from the network's own. */
export function toServed({ cuts, floors }: Head, label: number, own: number): number {
  const value = cuts ? afterCut(own, cuts[label]) : own;
  return floors ? Math.max(0, value - floors[label]!) / (1 - floors[label]!) : value;
}

export function fromServed({ cuts, floors }: Head, label: number, served: number): number {
  const value = floors ? floors[label]! + served * (1 - floors[label]!) : served;
  return cuts ? afterCut(value, 1 - cuts[label]!) : value;
}

/** The network's own values for a head, from the logits that start at `offset`. */
export function ownValues({ kind, labels }: Head, logits: ArrayLike<number>, offset: number): number[] {
  const values = labels.map((_, index) => logits[offset + index]!);
  if (kind === 'regression') return values;
  if (kind === 'multi-label') return values.map(sigmoid);
  const largest = Math.max(...values);
  const powers = values.map((logit) => Math.exp(logit - largest));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}

/** A head's values as they are served. */
export function activate(head: Head, logits: ArrayLike<number>, offset: number): number[] {
  return ownValues(head, logits, offset).map((value, label) => toServed(head, label, value));
}
