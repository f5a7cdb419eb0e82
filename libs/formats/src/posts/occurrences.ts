const SLOTS = 2 ** 23;

/**
 * Numbers the equal rows of one file 1, 2, 3, in memory that does not grow with the file: a Map for the first rows,
 * then a table of 64 MB. Once that is full, a row that is in neither takes its own ordinal: no two rows merge, and the
 * same file gives the same numbers.
 */
export class Occurrences {
  private readonly first = new Map<string, number>();
  /** Open addressing; each slot is 32 bits of the hash and a count. */
  private slots?: Uint32Array;
  private filled = 0;
  private rows = 0;

  constructor(private readonly room = { map: 50_000, table: 6_000_000 }) {}

  next(hexHash: string): number {
    this.rows++;
    const count = (this.first.get(hexHash) ?? 0) + 1;
    if (count === 1 && this.first.size === this.room.map) return this.nextInTable(hexHash);
    this.first.set(hexHash, count);
    return count;
  }

  private nextInTable(hexHash: string): number {
    const slots = (this.slots ??= new Uint32Array(SLOTS * 2));
    const tag = parseInt(hexHash.slice(0, 8), 16);
    for (let slot = parseInt(hexHash.slice(8, 14), 16) % SLOTS; ; slot = (slot + 1) % SLOTS) {
      if (slots[slot * 2 + 1] === 0) {
        if (this.filled === this.room.table) return this.rows;
        this.filled++;
        slots[slot * 2] = tag;
      }
      if (slots[slot * 2] === tag) return ++slots[slot * 2 + 1]!;
    }
  }
}
