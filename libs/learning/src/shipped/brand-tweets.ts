import { readCsv, type SplitText } from '../corpora/corpus-files.js';
import type { Sentiment, SentimentText } from '../corpora/sentiment-corpora.js';
import { textKey } from '../corpora/text-key.js';

const LABELS: Record<string, Sentiment> = {
  1: 'negative',
  3: 'neutral',
  5: 'positive',
  negative: 'negative',
  neutral: 'neutral',
  positive: 'positive',
};

/** Tweets about technology brands, from the Apple and Sanders corpora, each once. Every fifth is for development. */
export function loadBrandTweets(corpora: string): (SentimentText & SplitText)[] {
  const apple = readCsv<'text' | 'sentiment'>(corpora, 'apple/Apple-Twitter-Sentiment-DFE.csv');
  const sanders = readCsv<'TweetText' | 'Sentiment'>(corpora, 'sanders/full-corpus.csv');
  const rows = [
    ...apple.map(({ text, sentiment }) => ({ text, label: LABELS[sentiment] })),
    ...sanders.map(({ TweetText, Sentiment }) => ({ text: TweetText, label: LABELS[Sentiment] })),
  ].filter((row): row is SentimentText => row.label !== undefined);
  const distinct = new Map(rows.map((row) => [textKey(row.text.replace(/^RT\b/, '')), row]));
  return [...distinct.values()].map((row, index) => ({ ...row, split: index % 5 === 0 ? 'dev' : 'train' }));
}
