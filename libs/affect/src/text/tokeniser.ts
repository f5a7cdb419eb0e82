import { type Chunk, ChunkCache } from './chunk-cache.js';
import { forEachChunk, lex, MARKERS } from './lexer.js';
import { WordIndex } from './word-index.js';

export interface Encoded extends Pick<Chunk, 'words' | 'knownWords'> {
  /** Empty when the text holds nothing but links, handles and spaces. */
  ids: number[];
  truncated: boolean;
}

/** Bounds the work on a flood of repeats, which never fills the token limit. */
const CHARACTERS_PER_TOKEN = 100;

/** Text to rows of the embedding. Most of a post is chunks seen before, which cost one look-up each. */
export class Tokeniser {
  private readonly index: WordIndex;
  private readonly cache = new ChunkCache();
  private readonly userId: number;
  private readonly capitalsId: number;

  constructor(
    vocabulary: readonly string[],
    private readonly maxTokens: number,
  ) {
    this.index = new WordIndex(vocabulary);
    this.userId = this.index.idOf(MARKERS.user);
    this.capitalsId = this.index.idOf(MARKERS.capitals);
  }

  encode(text: string): Encoded {
    const { maxTokens, userId } = this;
    const maxCharacters = maxTokens * CHARACTERS_PER_TOKEN;
    const ids: number[] = [];
    const encoded = { ids, truncated: text.length > maxCharacters, words: 0, knownWords: 0 };
    let shouting = false;

    forEachChunk(encoded.truncated ? text.slice(0, maxCharacters) : text, (written) => {
      const chunk = this.cache.get(written) ?? this.encodeChunk(written);
      // One marker opens a whole run of capitals.
      if (chunk.shouts && !shouting) ids.push(this.capitalsId);
      shouting = chunk.shouts ?? shouting;
      for (let at = 0; at < chunk.count; at++) if (!this.isSurplus(ids, chunk.ids[at]!)) ids.push(chunk.ids[at]!);
      encoded.words += chunk.words;
      encoded.knownWords += chunk.knownWords;
      return ids.length <= maxTokens;
    });

    if (ids.length > maxTokens) {
      ids.length = maxTokens;
      encoded.truncated = true;
    }
    if (ids.length === 1 && ids[0] === userId) ids.pop();
    return encoded;
  }

  /** A run of handles or of names counts once, and a run of any other token twice. */
  private isSurplus(ids: number[], id: number): boolean {
    const count = ids.length;
    if (count === 0 || ids[count - 1] !== id) return false;
    return id === this.userId || id === this.index.nameId || (count > 1 && ids[count - 2] === id);
  }

  private encodeChunk(written: string): Chunk {
    const chunk: Chunk = { ids: [], count: 0, words: 0, knownWords: 0, shouts: undefined };
    for (const lexeme of lex(written)) {
      const whole = this.index.whole(lexeme.text);
      chunk.ids.push(...(whole ?? this.index.substitute(lexeme)));
      if (lexeme.kind !== 'word' || (whole && whole[0] === this.index.nameId)) continue;
      chunk.words++;
      if (whole) chunk.knownWords++;
      if (lexeme.text.length > 2) chunk.shouts ||= lexeme.casing === 'upper';
    }
    chunk.count = chunk.ids.length;
    this.cache.set(written, chunk);
    return chunk;
  }
}
