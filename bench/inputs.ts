import { hash } from 'node:crypto';
import { loadFakeNewsNet } from '#learning/news/corpora';
import type { Wording } from './load.js';
import type { BenchContext } from './measurement.js';

export interface Input {
  name: string;
  /** The usual size. */
  count: number;
  take(count: number): Wording[];
}

/** Single characters, and sequences with a skin tone, a joiner, a flag or a keycap. */
const EMOJI = [...'😂😭😍😡🔥🎉💀🙏👀🤡💯😱🤮🥳✨', '❤️', '👍🏽', '🤦🏻‍♀️', '👨‍👩‍👧‍👦', '🇧🇷', '🏳️‍🌈', '1️⃣', '❤️‍🔥'];

/** Numbers from 0 to 255 that are the same in every run. */
export const bytesOf = (seed: number): Buffer => hash('sha512', String(seed), 'buffer');

/** About 250 emoji in runs, with no space between them. */
function emojiFlood(seed: number): string {
  return Array.from(bytesOf(seed), (byte) => EMOJI[byte % EMOJI.length]!.repeat(1 + (byte % 7))).join('');
}

export function inputsOf({ corpora, tweets }: BenchContext): Input[] {
  const articles = loadFakeNewsNet(corpora).filter(({ title, text }) => title && text);
  const made = (one: (index: number) => Wording) => (count: number) =>
    Array.from({ length: count }, (_, at) => one(at));
  return [
    { name: 'tweets', count: 3000, take: made((at) => ({ text: tweets[at]! })) },
    {
      name: 'articles',
      count: 100,
      take: made((at) => {
        const { title, text } = articles[(at * 101) % articles.length]!;
        return { title, text };
      }),
    },
    { name: 'floods', count: 300, take: made((at) => ({ text: emojiFlood(at) })) },
  ];
}
