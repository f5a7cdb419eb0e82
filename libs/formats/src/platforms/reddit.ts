import type { PostDraft } from '../posts/finish-post.js';
import { type JsonObject, stringIn, withoutEscapes } from '../json-text.js';
import type { Entry } from '../rows/row.js';

const GONE = new Set(['[deleted]', '[removed]']);

function draftOf(record: JsonObject, id: string): PostDraft | null {
  const isComment = typeof record.body === 'string';
  const text = stringIn(isComment ? record.body : record.selftext) ?? '';
  if (GONE.has(text)) return null;
  const author = stringIn(record.author);
  const permalink = stringIn(record.permalink);
  const link = record.is_self === false ? stringIn(record.url) : undefined;
  const subreddit = stringIn(record.subreddit);
  return {
    source: 'reddit',
    // Comments and submissions are numbered apart, so each takes the prefix that `parent_id` uses for it.
    id: `${isComment ? 't1' : 't3'}_${id}`,
    kind: isComment ? 'reply' : 'post',
    author: author && !GONE.has(author) ? author : undefined,
    createdAt: stringIn(record.created_utc),
    editedAt: typeof record.edited === 'number' && record.edited > 1e8 ? record.edited : undefined,
    title: withoutEscapes(stringIn(record.title) ?? '') || undefined,
    text: withoutEscapes(text),
    url: permalink?.startsWith('/') ? `https://www.reddit.com${permalink}` : undefined,
    links: link ? [link] : undefined,
    parentId: stringIn(record.parent_id),
    rootId: stringIn(record.link_id),
    fields: subreddit ? { subreddit } : undefined,
  };
}

/** A comment or submission of a Reddit dump, or undefined if the record is neither. */
export function redditEntries(record: JsonObject): Entry[] | undefined {
  const id = stringIn(record.id);
  const isReddit = 'created_utc' in record && !('text' in record) && typeof (record.body ?? record.title) === 'string';
  return id && isReddit ? [{ values: record, content: draftOf(record, id) }] : undefined;
}
