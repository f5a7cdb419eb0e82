import type { Head } from '#affect/model/manifest';
import { type EmojiName, loadEmojiTweets, SEARCHED_EMOJI } from '../corpora/emoji-tweets.js';
import { textKey } from '../corpora/text-key.js';
import { Random } from '../training/random.js';
import type { Row, Task } from './targets.js';

interface EmojiTweet {
  text: string;
  searched: string;
  key: string;
}

/** Few of the searched emoji are unhappy, so their tweets are a task of their own and can be seen more often. */
const DARK = '😡😤😨😭🥲🖕🤡💩🫠';
/** Not searched for, but telling where they come along. */
const COMPANIONS = '😠🤬😒🙄🤦😑🤮🤢😢😔😞💔😩😫🥺😱😰😬😳😮🤯😊😁🎉👏🔥💪💕';
const LABELS = [...Object.values(SEARCHED_EMOJI), ...COMPANIONS];
const HEAD: Head = { name: 'emoji', kind: 'single-label', labels: LABELS };

const ANY_EMOJI = /\p{Extended_Pictographic}/gu;
const ADVERTISING = /giveaway|airdrop|\bnfts?\b|\$[a-z]{2,}|onlyfans|(?:#\w+\W+){5}/i;
const ENGLISH =
  /\b(?:the|i|you|to|and|is|it|this|that|my|of|for|in|so|not|are|was|he|she|they|we|be|what|your|with|on|just|love|thanks?|good|happy|too|all|like|how|at)\b/i;
const KEY_LENGTH = { least: 8, most: 170 };
/** In these, only the searched emoji is hidden, so that the others are learnt as words. */
const SHARE_KEEPING_OTHERS = 0.3;

function hideEmoji(text: string, searched: string, random: Random): Row {
  const keepsOthers = random.next() < SHARE_KEEPING_OTHERS;
  const hidden = LABELS.filter((emoji) => emoji === searched || (!keepsOthers && text.includes(emoji)));
  return {
    text: keepsOthers ? text.replaceAll(searched, ' ') : text.replace(ANY_EMOJI, ' '),
    targets: { emoji: LABELS.map((emoji) => (hidden.includes(emoji) ? 1 / hidden.length : 0)) },
  };
}

const loaded = new Map<string, EmojiTweet[]>();

/** The English tweets of a usual length that sell nothing. Several tasks ask for them, and they take long to read. */
export function usableEmojiTweets(corpora: string): EmojiTweet[] {
  const read = ([name, searched]: [string, string]): EmojiTweet[] =>
    loadEmojiTweets(corpora, name as EmojiName)
      .filter(({ text }) => ENGLISH.test(text) && !ADVERTISING.test(text))
      .map(({ text }) => ({ text, searched, key: textKey(text) }))
      .filter(({ key }) => key.length >= KEY_LENGTH.least && key.length <= KEY_LENGTH.most);
  if (!loaded.has(corpora)) loaded.set(corpora, Object.entries(SEARCHED_EMOJI).flatMap(read));
  return loaded.get(corpora)!;
}

/** Guess the emoji that were removed from a tweet (Felbo et al. 2017). */
export function emojiTask(corpora: string, tone: 'dark' | 'other', seed: number): Task {
  const random = new Random(seed);
  const rows = new Map<string, Row>();
  for (const { text, searched, key } of usableEmojiTweets(corpora)) {
    if (DARK.includes(searched) === (tone === 'dark')) rows.set(key, hideEmoji(text, searched, random));
  }
  return { rows: [...rows.values()], heads: [HEAD] };
}
