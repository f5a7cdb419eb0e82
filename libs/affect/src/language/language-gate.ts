import { forEachChunk } from '../text/lexer.js';
import type { Encoded, Tokeniser } from '../text/tokeniser.js';

// Evidence is in natural log odds: above zero for English, below for another language.

/** How often a given string of one, two or three letters is a word of foreign text, by chance. */
const CHANCE_BY_LENGTH = [3e-3, 1e-3, 7e-5];
const KNOWN_WORD = { least: -2, most: 3 };
/** Past this rank the vocabulary holds so many names and foreign words that being in it shows nothing. */
const TELLING_RANK = 3000;
const UNKNOWN_WORD = -2.5;
/** An unknown word with a capital is often a name. */
const UNKNOWN_CAPITALISED = -1;
/** Even a short foreign post seldom lacks an unknown word. */
const ALL_WORDS_KNOWN = 2.5;
const OTHER_SCRIPT_LETTER = -2;
const DECLARED = { english: 3, other: -3 };
/** What the detector's lead of English over the best other language counts, for each word that it read. */
const DETECTOR_WEIGHT = 3.5;
/** The quick look clears a post from this much evidence on. */
const PLAINLY_ENGLISH = 4;
/** Below this, as above zero, the detector is not asked. */
const PLAINLY_FOREIGN = -14;
const REFUSED_BELOW = -5;
const CHARACTERS_READ = 600;

/** Single letters are left out, as faces such as ¯\_(ツ)_/¯ are drawn with them. */
const OTHER_SCRIPT = /(?:(?![\p{Script=Latin}\p{Script=Common}])\p{L}\p{M}*){2,}/gu;
const INITIAL = /^(?:[A-HJ-Z]\W*|(?:[A-Z]\.)+)$/;
const NO_LANGUAGE = /^(und|zxx|mul|q[a-t][a-z]|art)?$/i;

function evidenceOfWord(word: string, rank: number): number {
  if (!/^[a-z]+$/.test(word)) return 0;
  // A word's share of English text follows from its rank, by Zipf's law.
  const chance = CHANCE_BY_LENGTH[word.length - 1];
  const odds = chance ? 0.1 / rank / chance : Math.max(0.7, TELLING_RANK / rank);
  return Math.max(KNOWN_WORD.least, Math.min(KNOWN_WORD.most, Math.log(odds)));
}

/** Sources guess the language, or copy it from the author's settings, so their word is only a hint. */
function evidenceOfDeclared(language = ''): number {
  if (NO_LANGUAGE.test(language)) return 0;
  return /^en(g|glish)?([-_]|$)/i.test(language) ? DECLARED.english : DECLARED.other;
}

/**
 * Tells English from other languages, also from those that the detector does not know. A post needs clear evidence
 * against it to be refused, so short ones are scored. The vocabulary must be English, commonest first.
 */
export class LanguageGate {
  private readonly evidenceById: Float32Array;
  private detector?: typeof import('eld/extrasmall');

  constructor(
    vocabulary: readonly string[],
    private readonly tokeniser: Tokeniser,
  ) {
    this.evidenceById = new Float32Array(vocabulary.length).map((_, id) => evidenceOfWord(vocabulary[id]!, id));
  }

  /** The quick look, which clears most English posts by the tokens that they already have. */
  hasDoubt({ ids, words, knownWords }: Encoded, declared?: string): boolean {
    // The ids include hashtags and pieces of unknown words, which flatter a foreign post: hence the doubling.
    const evidence = this.evidenceOfIds(ids) + 2 * (words - knownWords) * UNKNOWN_WORD + evidenceOfDeclared(declared);
    return words > 0 && evidence < PLAINLY_ENGLISH;
  }

  async isForeign(text: string, declared?: string): Promise<boolean> {
    let evidence = evidenceOfDeclared(declared);
    let allKnown = true;
    const prose: string[] = [];
    forEachChunk(text.slice(0, CHARACTERS_READ), (chunk) => {
      const encoded = this.tokeniser.encode(chunk);
      if (encoded.words === 0 || INITIAL.test(chunk)) return;
      evidence += this.evidenceOfChunk(chunk, encoded);
      allKnown &&= encoded.knownWords === encoded.words;
      prose.push(chunk);
    });
    if (allKnown) evidence += ALL_WORDS_KNOWN;
    if (evidence < 0 && evidence > PLAINLY_FOREIGN) evidence += await this.evidenceOfDetector(prose);
    return evidence < REFUSED_BELOW;
  }

  private evidenceOfIds(ids: readonly number[]): number {
    let evidence = 0;
    for (const id of ids) evidence += this.evidenceById[id]!;
    return evidence;
  }

  private evidenceOfChunk(chunk: string, { ids, words, knownWords }: Encoded): number {
    if (knownWords === words) return this.evidenceOfIds(ids);
    const letters = chunk.match(OTHER_SCRIPT)?.join('').length;
    if (letters) return letters * OTHER_SCRIPT_LETTER;
    return (words - knownWords) * (/\p{Lu}/u.test(chunk) ? UNKNOWN_CAPITALISED : UNKNOWN_WORD);
  }

  private async evidenceOfDetector(prose: string[]): Promise<number> {
    this.detector ??= await import('eld/extrasmall');
    const { en = 0, ...others } = this.detector.eld.detect(prose.join(' ')).getScores();
    return DETECTOR_WEIGHT * prose.length * (en - Math.max(0, ...Object.values(others)));
  }
}
