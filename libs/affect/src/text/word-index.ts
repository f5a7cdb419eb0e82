import { type Lexeme, MARKERS } from './lexer.js';
import { EMPTY_HASH, hashOf, hashOn, placeOf } from './running-hash.js';
import { ELONGATION, SUFFIX_MARK } from './vocabulary.js';

const LONGEST_PIECE = 16;
const LONGEST_SPLIT = 48;
/** A hashtag is often a phrase; another unknown word is at most a compound with an ending. */
const SPLITS = { tag: { shortest: 3, most: 10 }, word: { shortest: 4, most: 3 } };
/** In a hashtag, a shorter piece must be among this many of the commonest tokens: "i", "so", "my". */
const COMMON_RANK = 400;
const NAME_RANK = 20_000;
const SIEVE_BITS = 19;

/** Finds the rows of a vocabulary that stand for a word, known or not. */
export class WordIndex {
  private readonly ids = new Map<string, number>();
  /** Marks the hash of every word and ending. It rules out most of a word's substrings without a look-up. */
  private readonly sieve = new Uint8Array(2 ** SIEVE_BITS);
  /** The row that all proper names share, where the vocabulary has one. */
  readonly nameId: number | undefined;

  constructor(vocabulary: readonly string[]) {
    vocabulary.forEach((spellings, id) => {
      for (const spelling of spellings.split(' ')) {
        this.ids.set(spelling, id);
        const bare = spelling.startsWith(SUFFIX_MARK) ? spelling.slice(SUFFIX_MARK.length) : spelling;
        this.sieve[placeOf(hashOf(bare), SIEVE_BITS)] = 1;
      }
    });
    this.nameId = this.ids.get(MARKERS.name);
  }

  idOf(token: string): number {
    return this.ids.get(token) ?? this.ids.get(MARKERS.unknown)!;
  }

  /** The word itself or, for "soooo", its plain spelling and a marker. */
  whole(text: string): number[] | undefined {
    const id = this.ids.get(text);
    if (id !== undefined) return [id];
    if (text.search(ELONGATION) < 0) return undefined;
    const [double, single] = ['$1$1', '$1'].map((run) => this.ids.get(text.replace(ELONGATION, run)));
    // The commoner spelling wins ("so" over "soo"), but "goood" is not "god".
    const plain = double !== undefined && (single === undefined || this.rank(double) < 3 * this.rank(single));
    const found = plain ? double : single;
    return found === undefined ? undefined : [found, this.idOf(MARKERS.elongated)];
  }

  /** What stands in for a word that the vocabulary lacks: a name, its pieces, or the unknown marker. */
  substitute({ kind, text, casing }: Lexeme): number[] {
    if (kind === 'word' && casing === 'title' && this.nameId !== undefined) return [this.nameId];
    return (kind !== 'symbol' && this.split(text, kind)) || [this.idOf(MARKERS.unknown)];
  }

  private rank(id: number): number {
    return id === this.nameId ? NAME_RANK : id;
  }

  private pieceId(piece: string, kind: 'tag' | 'word', isEnding: boolean): number | undefined {
    const id = kind === 'tag' || piece.length >= SPLITS.word.shortest ? this.ids.get(piece) : undefined;
    const isCommon = kind === 'tag' && id !== undefined && this.rank(id) < COMMON_RANK;
    if (isCommon || (id !== undefined && piece.length >= SPLITS[kind].shortest)) return id;
    return isEnding ? this.ids.get(SUFFIX_MARK + piece) : undefined;
  }

  /** The likeliest split into known pieces, taking a token's probability from its rank by Zipf's law. */
  private split(text: string, kind: 'tag' | 'word'): number[] | undefined {
    if (text.length > LONGEST_SPLIT) return undefined;
    const best: ({ cost: number; ids: number[] } | undefined)[] = [{ cost: 0, ids: [] }];
    for (let start = 0; start < text.length; start++) {
      const before = best[start];
      if (!before || before.ids.length === SPLITS[kind].most) continue;
      let hash = EMPTY_HASH;
      for (let end = start + 1; end <= Math.min(text.length, start + LONGEST_PIECE); end++) {
        hash = hashOn(hash, text, end - 1);
        if (!this.sieve[placeOf(hash, SIEVE_BITS)]) continue;
        const id = this.pieceId(text.slice(start, end), kind, start > 0 && end === text.length);
        if (id === undefined) continue;
        const cost = before.cost + Math.log(12 * (this.rank(id) + 50));
        if (cost < (best[end]?.cost ?? Infinity)) best[end] = { cost, ids: [...before.ids, id] };
      }
    }
    return best[text.length]?.ids;
  }
}
