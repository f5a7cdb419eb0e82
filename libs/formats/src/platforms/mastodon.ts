import { z } from 'zod';
import type { PostKind } from '#contracts/post';
import { decodeDraft } from '../posts/decode-record.js';
import { htmlText } from './html-text.js';
import { distinct, isWebAddress, lenient, type LiveDecoded, orReason } from './payload.js';

export interface MastodonContext {
  host: string;
  receivedAt: string;
}

export interface MastodonFrame extends LiveDecoded {
  /** Set for a new status, as opposed to an edit. */
  newId?: string;
  /** Why the server refuses the stream. */
  error?: string;
}

/** Digits on Mastodon itself; letters too on servers that share its API. */
const statusId = z.string().regex(/^[0-9A-Za-z]{1,64}$/);

const identified = z.object({ id: statusId });

const contentSchema = identified.extend({
  content: z.string(),
  spoiler_text: lenient(z.string()),
  language: lenient(z.string()),
  tags: lenient(z.array(z.object({ name: z.string() }))),
  card: lenient(z.object({ url: z.string() })),
});

const statusSchema = contentSchema.extend({
  account: z.object({ acct: z.string().min(1), followers_count: lenient(z.int().nonnegative()) }),
  created_at: lenient(z.string()),
  edited_at: lenient(z.string()),
  url: lenient(z.string()),
  uri: lenient(z.string()),
  in_reply_to_id: lenient(statusId),
  reblog: lenient(contentSchema),
  quote: lenient(z.object({ quoted_status_id: lenient(statusId), quoted_status: lenient(identified) })),
});

const frameSchema = z.union([
  z.object({ event: z.string(), payload: z.string().optional() }),
  z.object({ error: z.string() }),
]);

/** Ids are local to a server, so each server is a source of its own. */
export const mastodonSource = (host: string): string => `mastodon:${host}`;

export function decodeStatus(json: unknown, { host, receivedAt }: MastodonContext): LiveDecoded {
  const id = identified.safeParse(json).data?.id;
  const decoded = orReason(() => {
    const status = statusSchema.parse(json);
    const { account, reblog, quote, in_reply_to_id: repliedId } = status;
    const quotedId = quote?.quoted_status?.id ?? quote?.quoted_status_id;
    const kind: PostKind = reblog ? 'repost' : repliedId ? 'reply' : quotedId ? 'quote' : 'post';
    const { content, spoiler_text: warning, language, tags = [], card } = reblog ?? status;
    const { text, links } = htmlText(content);
    return decodeDraft(
      {
        id: status.id,
        kind,
        author: account.acct.includes('@') ? account.acct : `${account.acct}@${host}`,
        followers: account.followers_count,
        createdAt: status.created_at,
        editedAt: status.edited_at,
        lang: language,
        url: [status.url, status.uri].find(isWebAddress),
        text: [warning?.trim(), text].filter(Boolean).join('\n\n'),
        parentId: reblog?.id ?? repliedId ?? quotedId,
        links: distinct([...links, card?.url].filter(isWebAddress)),
        hashtags: distinct(tags.map(({ name }) => name.toLowerCase())),
      },
      { source: mastodonSource(host), receivedAt, clock: 'live' },
    );
  });
  return { ...decoded, post: id ? { source: mastodonSource(host), id } : undefined };
}

/** One frame of the streaming WebSocket. */
export function decodeMastodonFrame(text: string, context: MastodonContext): MastodonFrame {
  return orReason((): MastodonFrame => {
    const frame = frameSchema.parse(JSON.parse(text));
    if ('error' in frame) return { events: [], error: frame.error };
    if (frame.event === 'delete') {
      // A bare id: parsing it as JSON would round it.
      const id = statusId.parse(frame.payload);
      return { events: [{ type: 'delete', source: mastodonSource(context.host), id, receivedAt: context.receivedAt }] };
    }
    if (frame.event !== 'update' && frame.event !== 'status.update') return { events: [] };
    const decoded = decodeStatus(JSON.parse(frame.payload ?? ''), context);
    return frame.event === 'update' && !decoded.reason ? { ...decoded, newId: decoded.post?.id } : decoded;
  });
}
