import { forEachChunk } from '../text/lexer.js';
import type { Encoded, Tokeniser } from '../text/tokeniser.js';

// Evidence is in natural log odds: above zero for English, below for another language.

/** How often a given string of one, two, … letters is a word in foreign text. Longer ones are there only as loans. */
const CHANCE_BY_LENGTH = [1e-2, 1.5e-3, 1e-4, 1e-5];
const KNOWN_WORD = { least: -1.5, most: 3 };
const UNKNOWN_WORD = -2.5;
/** An unknown word with a capital is often a name. */
const UNKNOWN_CAPITALISED = -1;
const OTHER_SCRIPT_LETTER = -2;
const DECLARED = { english: 3, other: -3 };
/** What the detector's lead of English over the best other language counts, for each word that it read. */
const DETECTOR_WEIGHT = 5;
/** From this much evidence either way, the detector is not asked. */
const CERTAIN = { english: 3, other: -16 };
const REFUSED_BELOW = -6;
const CHARACTERS_READ = 600;

/** Single letters are left out, as faces such as ¯\_(ツ)_/¯ are drawn with them. */
const OTHER_SCRIPT = /(?:(?![\p{Script=Latin}\p{Script=Common}])\p{L}\p{M}*){2,}/gu;
const NO_LANGUAGE = /^(und|zxx|mul|q[a-t][a-z]|art)?$/i;

function evidenceOfWord(word: string, rank: number): number {
  if (!/^[a-z]+$/.test(word)) return 0;
  // A word's share of English text follows from its rank, by Zipf's law.
  const odds = 0.1 / rank / (CHANCE_BY_LENGTH[word.length - 1] ?? 1e-6);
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
    const unknown = words - knownWords;
    // The ids include hashtags and pieces of unknown words, which flatter a foreign post.
    if (unknown > 0 && knownWords < 3 * unknown) return true;
    return words > 0 && this.evidenceOfIds(ids) + 2 * unknown * UNKNOWN_WORD + evidenceOfDeclared(declared) < 0;
  }

  async isForeign(text: string, declared?: string): Promise<boolean> {
    let evidence = evidenceOfDeclared(declared);
    const prose: string[] = [];
    forEachChunk(text.slice(0, CHARACTERS_READ), (chunk) => {
      const encoded = this.tokeniser.encode(chunk);
      if (encoded.words === 0) return;
      evidence += this.evidenceOfChunk(chunk, encoded);
      prose.push(chunk);
    });
    if (evidence < CERTAIN.english && evidence > CERTAIN.other) evidence += await this.evidenceOfDetector(prose);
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
