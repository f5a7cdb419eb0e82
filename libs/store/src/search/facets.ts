import type { Post } from '#contracts/post';
import { fold } from './terms.js';

export const BETWEEN_FACETS = '\u001f';
const AFTER_NAME = '\u001e';
/** Values that agree this far count as equal. It keeps a column of long texts from being stored twice. */
const LONGEST_VALUE = 300;

function clean(text: string): string {
  // Control characters could pass for separators, and the cut can leave half an emoji.
  return fold(text.trim().slice(0, LONGEST_VALUE)).replace(/\p{Cc}|\p{Cs}/gu, ' ');
}

/** The start of one entry of the `facets` column, up to the end of its value. */
export function facet(name: string, value: string): string {
  const field = clean(name);
  return BETWEEN_FACETS + field + AFTER_NAME + clean(field === 'author' ? value.replace(/^@/, '') : value);
}

/** news.shop.example is also found under shop.example. */
function sitesOf(link: string): string[] {
  const labels = /^https?:\/\/(?:[^/?#]*@)?([^/:?#]+)/i.exec(link)?.[1]?.split('.').slice(-6) ?? [];
  return labels.slice(0, -1).map((_, index) => labels.slice(index).join('.'));
}

/** What the `facets` column holds: everything that a query can ask for as name:value. */
export function facetsOf({ source, kind, author, lang, url, links = [], fields = {} }: Post): string {
  let facets = facet('source', source) + facet('kind', kind);
  if (author) facets += facet('author', author);
  for (const code of lang ? new Set([lang, lang.split('-')[0]!]) : []) facets += facet('lang', code);
  for (const link of links) facets += facet('link', link);
  for (const site of new Set((url ? [url, ...links] : links).flatMap(sitesOf))) facets += facet('site', site);
  for (const [name, value] of Object.entries(fields)) if (value) facets += facet(name, value);
  return facets + BETWEEN_FACETS;
}
