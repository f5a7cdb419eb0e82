import { hash } from 'node:crypto';
import { type EmojiName, loadEmojiTweets, SEARCHED_EMOJI } from '#learning/corpora/emoji-tweets';
import { loadTweetEval } from '#learning/corpora/emotion-corpora';
import { loadAirline } from '#learning/corpora/sentiment-corpora';

/** Each text once, in a fixed shuffle so that any slice is a fair sample. */
function shuffled(rows: { text: string }[]): string[] {
  const byHash = new Map(rows.map(({ text }) => [hash('sha1', text), text]));
  return [...byHash.keys()].sort().map((key) => byHash.get(key)!);
}

/** Real tweets that the model never trained on. */
export function loadTweets(corpora: string): string[] {
  const heldOut = (['emoji', 'sentiment'] as const).flatMap((task) => loadTweetEval(corpora, task));
  return shuffled([...loadAirline(corpora), ...heldOut.filter(({ split }) => split === 'test')]);
}

/** Eight times as many, raw, with emoji, links and other languages. */
export function loadManyTweets(corpora: string): string[] {
  return shuffled(Object.keys(SEARCHED_EMOJI).flatMap((name) => loadEmojiTweets(corpora, name as EmojiName)));
}
