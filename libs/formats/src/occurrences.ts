const SLOTS = 2 ** 23;
const MOST_DISTINCT_ROWS = 6_000_000;

/**
 * Numbers the equal rows of one file 1, 2, 3, in 64 MB at most. A Map would grow with the file. Once the table is
 * full, a row that is not in it takes its own ordinal: no two rows merge, and the same file gives the same numbers.
 */
export class Occurrences {
  /** Open addressing; each slot is 32 bits of the hash and a count. */
  private slots?: Uint32Array;
  private distinct = 0;
  private rows = 0;

  constructor(private readonly mostDistinctRows = MOST_DISTINCT_ROWS) {}

  next(hexHash: string): number {
    const slots = (this.slots ??= new Uint32Array(SLOTS * 2));
    const tag = parseInt(hexHash.slice(0, 8), 16);
    this.rows++;
    for (let slot = parseInt(hexHash.slice(8, 14), 16) % SLOTS; ; slot = (slot + 1) % SLOTS) {
      if (slots[slot * 2 + 1] === 0) {
        if (this.distinct === this.mostDistinctRows) return this.rows;
        this.distinct++;
        slots[slot * 2] = tag;
      }
      if (slots[slot * 2] === tag) return ++slots[slot * 2 + 1]!;
    }
  }
}
