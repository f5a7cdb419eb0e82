export interface Example {
  ids: number[];
  /** By head, one number for each label: one-hot, soft or a score. NaN, or a head left out, is unknown. */
  targets: Record<string, number[]>;
  /** Multiplies the example's loss; 1 if absent. */
  weight?: number;
  /** By head, a further factor on its loss. */
  emphasis?: Record<string, number>;
  /** A frozen encoder's output, which the trainer computes once. */
  features?: Float32Array;
}

/** Batches of like length, so that next to nothing is padding. Items of equal length keep their order. */
export function batchByLength<Item>(items: readonly Item[], size: number, lengthOf: (item: Item) => number): Item[][] {
  const sorted = items.toSorted((a, b) => lengthOf(a) - lengthOf(b));
  const count = Math.ceil(sorted.length / size);
  const edge = (batch: number): number => Math.round((batch * sorted.length) / count);
  return Array.from({ length: count }, (_, batch) => sorted.slice(edge(batch), edge(batch + 1)));
}
