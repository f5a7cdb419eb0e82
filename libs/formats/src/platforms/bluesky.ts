import { z } from 'zod';
import type { AccountChanged } from '#contracts/messages';
import type { PostKind } from '#contracts/post';
import { type Decoded, decodeDraft } from '../posts/decode-record.js';
import { parseTime } from '../posts/times.js';
import { distinct, isWebAddress, lenient, type LiveDecoded, orReason } from './payload.js';

export const BLUESKY = 'bluesky';
export const POST_COLLECTION = 'app.bsky.feed.post';

export interface JetstreamPosition {
  timeMs: number;
  /** Meaningful on one host only. Legacy hosts have none. */
  sequence?: number;
}

export interface JetstreamFrame extends LiveDecoded {
  position?: JetstreamPosition;
  /** Why the server is closing the stream. */
  error?: string;
}

const did = z.string().regex(/^did:[a-z]+:[\w.:%-]{1,400}$/);
const sequence = lenient(z.int().nonnegative().lt(1e15));
const version1 = z.looseObject({ time_us: z.number().positive(), cursor: sequence, kind: z.string() });
const version2 = z.looseObject({ $type: z.string(), time: z.iso.datetime({ offset: true }), seq: sequence });
const envelope = z.looseObject({
  $type: lenient(z.string()),
  error: lenient(z.string()),
  payload: lenient(z.looseObject({ $type: z.string() })),
});

const commitSchema = z.object({
  operation: z.enum(['create', 'update', 'delete']),
  collection: z.string(),
  rkey: z.string().regex(/^[\w.:~-]{1,512}$/),
  rev: lenient(z.string()),
  record: z.unknown().optional(),
});
const accountSchema = z.object({ active: z.boolean(), status: lenient(z.string()), time: lenient(z.string()) });

const reference = z.object({ uri: z.string() });
const card = lenient(z.object({ uri: z.string(), title: lenient(z.string()), description: lenient(z.string()) }));
const feature = z.object({ uri: lenient(z.string()), tag: lenient(z.string()) });
const recordSchema = z.object({
  text: z.string(),
  createdAt: lenient(z.string()),
  langs: lenient(z.array(z.string())),
  tags: lenient(z.array(z.string())),
  facets: lenient(z.array(z.object({ features: z.array(feature) }))),
  reply: lenient(z.object({ root: reference, parent: reference })),
  embed: lenient(
    z.object({
      external: card,
      media: lenient(z.object({ external: card })),
      record: lenient(z.union([reference, z.object({ record: reference }).transform(({ record }) => record)])),
    }),
  ),
});

type Commit = z.infer<typeof commitSchema>;

interface Times {
  /** When Jetstream saw the event: a replayed post keeps this as its arrival. */
  seenAt: string;
  receivedAt: string;
}

const TID_DIGITS = '234567abcdefghijklmnopqrstuvwxyz';

/** A revision is microseconds and ten more bits, in base 32. Unlike the time seen, it is the same on every host. */
function revisionTime(rev: string | undefined): string | undefined {
  if (!rev || !/^[23][2-7a-z]{12}$/.test(rev)) return undefined;
  const microseconds = [...rev.slice(0, 11)].reduce((value, digit) => value * 32 + TID_DIGITS.indexOf(digit), 0);
  return new Date(microseconds / 1000).toISOString();
}

function decodePost(author: string, id: string, commit: Commit, { seenAt, receivedAt }: Times): Decoded {
  const { text, createdAt, langs, tags = [], facets = [], reply, embed } = recordSchema.parse(commit.record);
  const features = facets.flatMap((facet) => facet.features);
  const link = embed?.external ?? embed?.media?.external;
  const quoted = embed?.record?.uri.includes(`/${POST_COLLECTION}/`) ? embed.record.uri : undefined;
  // Animated pictures are sent as link cards too.
  const headline = isWebAddress(link?.uri) && !/\.gif(\?|$)/i.test(link.uri) ? link.title?.trim() : undefined;
  const kind: PostKind = reply ? 'reply' : quoted ? 'quote' : headline ? 'news' : 'post';
  const decoded = decodeDraft(
    {
      id,
      kind,
      author,
      createdAt: parseTime(createdAt) === undefined ? seenAt : createdAt,
      editedAt: commit.operation === 'update' ? (revisionTime(commit.rev) ?? seenAt) : undefined,
      lang: langs?.find((lang) => /^en\b/i.test(lang)) ?? langs?.[0],
      url: `https://bsky.app/profile/${author}/post/${commit.rkey}`,
      ...(kind === 'news' ? { title: headline, text: text.trim() ? text : (link?.description ?? '') } : { text }),
      parentId: reply?.parent.uri ?? quoted,
      rootId: reply?.root.uri,
      links: distinct([...features.map(({ uri }) => uri), link?.uri].filter(isWebAddress)),
      hashtags: distinct([...features.map(({ tag }) => tag), ...tags].map((tag) => tag?.toLowerCase())),
    },
    { source: BLUESKY, receivedAt: seenAt, clock: 'live' },
  );
  for (const event of decoded.events) if (event.type === 'post') event.post.receivedAt = receivedAt;
  return decoded;
}

function decodeCommit(author: string, commit: Commit, times: Times): LiveDecoded {
  if (commit.collection !== POST_COLLECTION) return { events: [] };
  const id = `at://${author}/${POST_COLLECTION}/${commit.rkey}`;
  const post = { source: BLUESKY, id };
  if (commit.operation === 'delete') return { events: [{ type: 'delete', ...post, receivedAt: times.receivedAt }] };
  return { ...orReason(() => decodePost(author, id, commit, times)), post };
}

function decodeAccount(author: string, { active, status, time }: z.infer<typeof accountSchema>, times: Times): Decoded {
  // These two describe the relay's link to the account's server, not the account.
  if (!active && (status === 'desynchronized' || status === 'throttled')) return { events: [] };
  const state: AccountChanged['state'] = active ? 'active' : status === 'deleted' ? 'deleted' : 'suspended';
  const seenMs = Date.parse(times.seenAt);
  const changedAt = new Date(Math.max(0, Math.min(parseTime(time) ?? seenMs, seenMs))).toISOString();
  return { events: [{ type: 'account', source: BLUESKY, author, state, changedAt }] };
}

interface JetstreamEvent {
  kind: string;
  position: JetstreamPosition;
  body: Record<string, unknown>;
}

function eventOf(frame: z.infer<typeof envelope>): JetstreamEvent {
  if (frame.payload) {
    const body = version2.parse(frame.payload);
    const position = { timeMs: Date.parse(body.time), sequence: body.seq };
    return { kind: body.$type.replace(/^.*#/, ''), position, body: { ...body, commit: body } };
  }
  const body = version1.parse(frame);
  return { kind: body.kind, position: { timeMs: Math.floor(body.time_us / 1000), sequence: body.cursor }, body };
}

/** One frame of either Jetstream protocol. A bad post still has its position, so the cursor gets past it. */
export function decodeJetstream(text: string, receivedAt: string): JetstreamFrame {
  return orReason((): JetstreamFrame => {
    const frame = envelope.parse(JSON.parse(text));
    if (frame.$type === 'error') return { events: [], error: frame.error ?? 'unknown error' };
    if (frame.payload?.$type.endsWith('#info')) return { events: [] };
    const { kind, position, body } = eventOf(frame);
    position.timeMs = Math.max(0, Math.min(position.timeMs, Date.parse(receivedAt)));
    const times = { seenAt: new Date(position.timeMs).toISOString(), receivedAt };
    const decoded = orReason((): Decoded => {
      if (kind === 'commit') return decodeCommit(did.parse(body.did), commitSchema.parse(body.commit), times);
      if (kind === 'account') return decodeAccount(did.parse(body.did), accountSchema.parse(body.account), times);
      return { events: [] };
    });
    return { ...decoded, position };
  });
}
