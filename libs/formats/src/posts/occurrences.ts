const FIRST_SLOTS = 2 ** 12;
const MOST_SLOTS = 2 ** 22;
const FULL_AT = 0.75;

/** Open addressing. A tag is 52 bits of a row's hash, and a count of 0 is a free slot. */
interface Table {
  tags: Float64Array;
  counts: Uint32Array;
  room: number;
}

const tableOf = (slots: number): Table => ({
  tags: new Float64Array(slots),
  counts: new Uint32Array(slots),
  room: slots * FULL_AT,
});

/** Numbers the equal rows of one file 1, 2, 3. A Map would take ten times the memory, and hold 16 million at most. */
export class Occurrences {
  /** A full table stays as it is, and a further one takes the new rows. */
  private readonly tables = [tableOf(FIRST_SLOTS)];

  next(hexHash: string): number {
    const tag = parseInt(hexHash.slice(0, 13), 16);
    const start = parseInt(hexHash.slice(13, 19), 16);
    for (let at = 0; ; at++) {
      const table = (this.tables[at] ??= tableOf(Math.min(FIRST_SLOTS * 4 ** at, MOST_SLOTS)));
      const { tags, counts } = table;
      let slot = start % tags.length;
      while (counts[slot] !== 0 && tags[slot] !== tag) slot = (slot + 1) % tags.length;
      if (counts[slot] === 0) {
        if (table.room === 0) continue;
        table.room--;
        tags[slot] = tag;
      }
      return ++counts[slot]!;
    }
  }
}
