import type { Weight } from '../model/manifest.js';

/** Tokens that have just been given a slot, and whose rows the engine must now compute. */
export interface NewTokens {
  firstSlot: number;
  count: number;
  /** [count, embedding size] */
  embeddings: Float32Array;
}

/**
 * A token's embedding times the input weights is the same in every post, and is half of an LSTM's work. Engines keep
 * these products in a table that fills as tokens are met, and this class assigns its rows. Slot 0 is padding.
 */
export class TokenSlots {
  private readonly slots: Int32Array;
  private used = 1;

  /** A `capacity` below the vocabulary's size must exceed the ids of any one call; the table starts afresh when full. */
  constructor(
    private readonly embedding: Weight,
    private readonly capacity: number,
  ) {
    this.slots = new Int32Array(embedding.shape[0]!);
  }

  /** Replaces each id by its slot, in place. */
  assign(lists: readonly Int32Array[]): NewTokens {
    const { slots, capacity, embedding } = this;
    const tokens = lists.reduce((total, ids) => total + ids.length, 0);
    if (capacity < slots.length && this.used + tokens > capacity) {
      slots.fill(0);
      this.used = 1;
    }
    const firstSlot = this.used;
    const met: number[] = [];
    for (const ids of lists) {
      for (let at = 0; at < ids.length; at++) {
        const id = ids[at]!;
        if (slots[id] === 0 && id !== 0) {
          slots[id] = this.used++;
          met.push(id);
        }
        ids[at] = slots[id]!;
      }
    }
    const width = embedding.shape[1]!;
    const embeddings = new Float32Array(met.length * width);
    met.forEach((id, row) => embeddings.set(embedding.data.subarray(id * width, (id + 1) * width), row * width));
    return { firstSlot, count: met.length, embeddings };
  }
}
