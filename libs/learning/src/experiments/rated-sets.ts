import type { BasicEmotion } from '#contracts/emotions';
import { cellText, findColumn } from '#formats/columns';
import { loadHeadlines } from '../corpora/benchmark-corpora.js';
import { loadEmoBank } from '../corpora/emotion-corpora.js';
import { textKey } from '../corpora/text-key.js';
import { loadEnglishVad, loadSpanishEmotions, loadSpanishVad } from '../corpora/word-norms.js';
import { type DoublyRated, RATINGS } from '../mapping/formats.js';
import { RATING_SPELLINGS, ratingColumns } from '../user-files/rating-columns.js';
import { rescale, type Scale } from '../user-files/scale.js';
import { checkScale, faultIn, readNumbers, readWholeTable, type Warn } from '../user-files/table.js';

/** On Moodwire's scales. All the ratings of a format are stretched alike, so an item's neighbours stay the same. */
export interface RatedSet extends DoublyRated {
  /** The word, or the headline's text key. */
  keys: string[];
}

const FEWEST_SHARED_WORDS = 100;

function onOwnScales(
  items: { key: string; vad: number[]; emotions: number[] }[],
  vad: Scale,
  emotions: Scale,
): RatedSet {
  return {
    keys: items.map(({ key }) => key),
    vad: items.map((item) => item.vad.map((value) => rescale(value, vad, [-1, 1]))),
    emotions: items.map((item) => item.emotions.map((value) => rescale(value, emotions, [0, 1]))),
  };
}

function sharedWords(vad: Map<string, number[]>, emotions: Map<string, number[]>): RatedSet {
  const words = [...vad.keys()].filter((word) => emotions.has(word));
  return onOwnScales(
    words.map((key) => ({ key, vad: vad.get(key)!, emotions: emotions.get(key)! })),
    [1, 9],
    [1, 5],
  );
}

export function loadSpanishSet(corpora: string): RatedSet {
  return sharedWords(loadSpanishVad(corpora), loadSpanishEmotions(corpora));
}

/** ANEW with the user's copy of Stevenson et al. (2007): a column of words, and the five emotions' means, 1..5. */
export async function loadEnglishSet(corpora: string, stevenson: string, warn: Warn): Promise<RatedSet> {
  const table = await readWholeTable(stevenson, { expect: ['word', ...RATING_SPELLINGS] }, warn);
  const columns = ratingColumns(table, RATINGS.emotions);
  const ratings = readNumbers(table, columns);
  checkScale(table, columns, ratings, [1, 5]);
  const wordColumn = findColumn(table.columns, 'word') ?? table.columns[0]!;
  const words = table.rows.map(
    ({ values }, row) => [cellText(values, wordColumn).toLowerCase(), ratings[row]!] as const,
  );
  const set = sharedWords(loadEnglishVad(corpora), new Map(words.filter(([, rated]) => rated.every(Number.isFinite))));
  if (set.keys.length >= FEWEST_SHARED_WORDS) return set;
  throw faultIn(table, `only ${set.keys.length} of its words are in ANEW. The words belong in a column named "word".`);
}

/** The headlines that are in both EmoBank and SemEval-2007. */
export function loadHeadlineSet(corpora: string): RatedSet {
  const sentences = new Map(loadEmoBank(corpora).map((sentence) => [sentence.id, sentence]));
  const items = loadHeadlines(corpora).flatMap(({ id, text, emotions }) => {
    const sentence = sentences.get(`SemEval_${id}`);
    if (!sentence) return [];
    const vad = [sentence.valence, sentence.arousal, sentence.dominance];
    return [
      { key: textKey(text), vad, emotions: RATINGS.emotions.map((emotion) => emotions[emotion as BasicEmotion]) },
    ];
  });
  return onOwnScales(items, [1, 5], [0, 100]);
}
