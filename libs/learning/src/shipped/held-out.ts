import { loadBrighter, loadEmoBank, loadGoEmotions, loadTweetEval } from '../corpora/emotion-corpora.js';
import { loadSemeval2018Emotions, loadSemeval2018Intensity, loadSemeval2018Valence } from '../corpora/semeval2018.js';
import { loadAirline } from '../corpora/sentiment-corpora.js';
import { textKey } from '../corpora/text-key.js';
import { loadBrandTweets } from './brand-tweets.js';

export type TrainingFilter = (row: { text: string }) => boolean;

/** Tells whether a text may be trained on: it is in no test or development split, and not in BRIGHTER or the airline tweets. */
export function trainingFilter(corpora: string): TrainingFilter {
  const split = [
    loadSemeval2018Emotions(corpora),
    loadSemeval2018Intensity(corpora),
    loadSemeval2018Valence(corpora),
    loadGoEmotions(corpora),
    loadEmoBank(corpora),
    loadBrandTweets(corpora),
    ...(['emotion', 'emoji', 'irony', 'sentiment'] as const).map((task) => loadTweetEval(corpora, task)),
  ].flat();
  const whole = [loadBrighter(corpora, 'presence'), loadBrighter(corpora, 'intensity'), loadAirline(corpora)].flat();
  const keys = new Set([...split.filter((row) => row.split !== 'train'), ...whole].map(({ text }) => textKey(text)));
  return ({ text }) => !keys.has(textKey(text));
}
