import { hash } from 'node:crypto';
import { loadTweetEval } from '#learning/corpora/emotion-corpora';
import { loadAirline } from '#learning/corpora/sentiment-corpora';

/** Real tweets that the model never trained on, in a fixed shuffle so that any slice is a fair sample. */
export function loadTweets(corpora: string): string[] {
  const heldOut = (['emoji', 'sentiment'] as const).flatMap((task) => loadTweetEval(corpora, task));
  const rows = [...loadAirline(corpora), ...heldOut.filter(({ split }) => split === 'test')];
  const byHash = new Map(rows.map(({ text }) => [hash('sha1', text), text]));
  return [...byHash.keys()].sort().map((key) => byHash.get(key)!);
}
