import { hashOf, placeOf } from './running-hash.js';

/** What a run of characters between spaces comes to. */
export interface Chunk {
  /** Only the first `count` belong to it. */
  ids: number[];
  count: number;
  /** Words outside links, handles and hashtags, known names aside. */
  words: number;
  /** Those of `words` that the vocabulary holds whole. */
  knownWords: number;
  /** Undefined where it has no word to tell by. */
  shouts: boolean | undefined;
}

const SLOT_BITS = 16;
// A slot is 64 bytes: four counts, a flag, the ids, and the characters as written.
const SLOT_BYTES = 64;
const [LENGTH, COUNT, WORDS, KNOWN_WORDS, SHOUTS] = [0, 1, 2, 3, 4];
const [FIRST_ID, MOST_IDS] = [2, 6];
const [FIRST_CHARACTER, MOST_CHARACTERS] = [16, 16];
const SHOUTING = [undefined, false, true];

const slotOf = (written: string): number => placeOf(hashOf(written), SLOT_BITS) * SLOT_BYTES;

/**
 * The chunks met lately. A look-up in a Map of this size waits for memory several times; here it reads
 * one line of the processor's cache. A new chunk replaces the one in its slot.
 */
export class ChunkCache {
  private readonly bytes = new Uint8Array(2 ** SLOT_BITS * SLOT_BYTES);
  private readonly characters = new Uint16Array(this.bytes.buffer);
  private readonly ids = new Int32Array(this.bytes.buffer);
  private readonly found: Chunk = { ids: [], count: 0, words: 0, knownWords: 0, shouts: undefined };

  /** The next call overwrites what this one returns. */
  get(written: string): Chunk | undefined {
    const { bytes, characters, found } = this;
    const slot = slotOf(written);
    if (bytes[slot + LENGTH] !== written.length) return undefined;
    for (let at = 0; at < written.length; at++) {
      if (characters[slot / 2 + FIRST_CHARACTER + at] !== written.charCodeAt(at)) return undefined;
    }
    found.count = bytes[slot + COUNT]!;
    found.words = bytes[slot + WORDS]!;
    found.knownWords = bytes[slot + KNOWN_WORDS]!;
    found.shouts = SHOUTING[bytes[slot + SHOUTS]!];
    for (let at = 0; at < found.count; at++) found.ids[at] = this.ids[slot / 4 + FIRST_ID + at]!;
    return found;
  }

  set(written: string, { ids, count, words, knownWords, shouts }: Chunk): void {
    if (written.length > MOST_CHARACTERS || count > MOST_IDS) return;
    const slot = slotOf(written);
    this.bytes.set([written.length, count, words, knownWords, SHOUTING.indexOf(shouts)], slot);
    this.ids.set(ids, slot / 4 + FIRST_ID);
    for (let at = 0; at < written.length; at++)
      this.characters[slot / 2 + FIRST_CHARACTER + at] = written.charCodeAt(at);
  }
}
