import type { PostEvent } from '#contracts/messages';

const WORD_CHARACTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]`;

const plain = (text: string): string => text.normalize('NFKC').replaceAll('’', "'").replace(/\s+/g, ' ');
const primary = (lang: string): string => lang.toLowerCase().replace(/[-_].*/, '');

/**
 * Keeps posts that hold one of `keywords` as whole words and do not declare a language outside `languages`. An empty
 * list asks for nothing. Deletes and account changes carry no text, so they always pass.
 */
export function postFilter(keywords: string[], languages: string[]): (event: PostEvent) => boolean {
  const choices = keywords.map((keyword) => RegExp.escape(plain(keyword))).join('|');
  const pattern = new RegExp(`(?<!${WORD_CHARACTER})(?:${choices})(?!${WORD_CHARACTER})`, 'iu');
  const wanted = new Set(languages.map(primary));
  return (event) => {
    if (event.type !== 'post') return true;
    const { lang, title = '', text, hashtags = [], links = [] } = event.post;
    if (wanted.size > 0 && lang && !wanted.has(primary(lang))) return false;
    if (keywords.length === 0) return true;
    return [text, title, ...hashtags.map((tag) => `#${tag}`), ...links].some((part) => pattern.test(plain(part)));
  };
}
