import type { Post, StoryKeys } from '#contracts/post';
import { linkKey } from './link-key.js';
import { FEWEST_WORDS, sketchOf, wordHashes } from './sketch.js';

/** A shorter body is often a feed's or a paywall's stock text, which unrelated articles share. */
const FEWEST_BODY_WORDS = 60;
/** Such a news item is a post that shows an article, whose address is its last link. */
const LINK_CARD_POST = 'https://bsky.app/profile/';

/**
 * A function of the post alone, so every replica and every replay gives the same. An article stands for its own
 * address and not for those that it cites, so a fact check does not join the story that it checks.
 */
export function storyKeysOf({
  kind,
  url,
  links,
  title,
  text,
}: Pick<Post, 'kind' | 'url' | 'links' | 'title' | 'text'>): StoryKeys {
  const addresses = kind !== 'news' ? links : url?.startsWith(LINK_CARD_POST) ? links?.slice(-1) : url && [url];
  const link = addresses ? linkKey(addresses) : undefined;
  let words = wordHashes(title ?? text);
  if (title && words.length < FEWEST_WORDS) words = wordHashes(`${title}\n${text}`);
  const body = title ? wordHashes(text) : [];
  return {
    link,
    words: words.length >= (link ? 1 : FEWEST_WORDS) ? sketchOf(words) : undefined,
    body: body.length >= FEWEST_BODY_WORDS ? sketchOf(body) : undefined,
  };
}
