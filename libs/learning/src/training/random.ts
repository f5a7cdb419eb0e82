/** A seeded generator (mulberry32). Several seeds, such as a run's and a step's, select an independent stream. */
export class Random {
  private state = 0;

  constructor(...seeds: number[]) {
    for (const seed of seeds) {
      this.state ^= seed;
      this.state = (this.next() * 2 ** 32) | 0;
    }
  }

  /** Uniform from 0 up to 1. */
  next(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other]!, result[last]!];
    }
    return result;
  }

  /** Values between `-limit` and `limit`. */
  uniform(length: number, limit: number): Float32Array {
    return new Float32Array(length).map(() => (2 * this.next() - 1) * limit);
  }

  /** Zero with probability `rate`, and otherwise scaled so that the mean stays 1. */
  dropoutMask(length: number, rate: number): Float32Array {
    const mask = new Float32Array(length);
    for (let at = 0; at < length; at++) if (this.next() >= rate) mask[at] = 1 / (1 - rate);
    return mask;
  }
}
