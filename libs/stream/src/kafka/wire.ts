import type { Batch, KafkaMessage } from 'kafkajs';
import { z } from 'zod';
import { KEY_SEPARATOR, postKey } from '#contracts/identity';
import type { DeadLetter, PostArrived, PostEvent, ScoredEvent, Update } from '#contracts/messages';
import { type Post, postSchema, scoredPostSchema } from '#contracts/post';
import { describeIssues } from '#platform/describe-issues';
import { messageOf } from '#platform/user-error';
import type { RawRecord, Topic, Topics } from '../topics.js';
import { STAGES } from './layout.js';

export interface Outgoing {
  key: string | null;
  value: Buffer;
}

const LARGEST_UPDATE_BYTES = 2 ** 19;
const LARGEST_LETTER_BYTES = 2 ** 16;

const time = z.iso.datetime();
const identity = postSchema.pick({ source: true, id: true, fingerprint: true });

function eventsOf<P extends Post>(post: z.ZodType<P>): z.ZodType<PostArrived<P> | Exclude<PostEvent, PostArrived>> {
  // Keyed by type, so that a new kind of event does not compile until it has a schema.
  const kinds = {
    post: z.object({
      type: z.literal('post'),
      post,
      importId: z.string().optional(),
      rescore: z.literal(true).optional(),
    }),
    delete: identity.extend({ type: z.literal('delete'), receivedAt: time }),
    account: z.object({
      type: z.literal('account'),
      source: z.string(),
      author: z.string(),
      state: z.enum(['active', 'suspended', 'deleted']),
      changedAt: time,
    }),
  } satisfies Record<PostEvent['type'], z.ZodType>;
  return z.compile(z.discriminatedUnion('type', [kinds.post, kinds.delete, kinds.account]));
}

const scoredEvents = eventsOf(scoredPostSchema);

const SCHEMAS: { [T in Topic]?: z.ZodType<Topics[T]> } = {
  posts: eventsOf(postSchema),
  scored: scoredEvents,
  assessed: scoredEvents,
  'dead-letters': z.object({
    origin: z.string(),
    position: z.string(),
    stage: z.enum(STAGES.map(({ group }) => group)),
    reason: z.string(),
    bytes: z.string(),
    post: identity.optional(),
    receivedAt: time,
  }),
};

const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

function encodeEvent(event: PostEvent | ScoredEvent): Outgoing {
  const key =
    event.type === 'account'
      ? event.source + KEY_SEPARATOR + event.author
      : postKey(event.type === 'post' ? event.post : event);
  return { key, value: json(event) };
}

function encodeUpdate(update: Update): Outgoing[] {
  const value = json(update);
  if (value.length <= LARGEST_UPDATE_BYTES || !('posts' in update) || update.posts.length < 2) {
    return [{ key: null, value }];
  }
  const half = update.posts.length >> 1;
  return [update.posts.slice(0, half), update.posts.slice(half)].flatMap((posts) =>
    encodeUpdate({ ...update, posts } as Update),
  );
}

const ENCODERS: { [T in Topic]: (message: Topics[T]) => Outgoing | Outgoing[] } = {
  input: ({ bytes }) => ({ key: null, value: Buffer.from(bytes) }),
  posts: encodeEvent,
  scored: encodeEvent,
  assessed: encodeEvent,
  'dead-letters': (letter) => ({ key: letter.origin + KEY_SEPARATOR + letter.position, value: json(letter) }),
  updates: encodeUpdate,
};

export function encode<T extends Topic>(topic: T, messages: Topics[T][]): Outgoing[] {
  return messages.flatMap(ENCODERS[topic]);
}

export function rawRecord({ topic, partition }: Batch, { value, offset, timestamp }: KafkaMessage): RawRecord {
  // On a topic that keeps its producers' times, one may be missing or lie ahead.
  const [stamped, now] = [Number(timestamp), Date.now()];
  return {
    bytes: value ?? Buffer.alloc(0),
    origin: `kafka:${topic}`,
    position: `${partition}/${offset}`,
    timestamp: stamped > 0 ? Math.min(stamped, now) : now,
  };
}

/** Anyone with access to the broker can write to our topics, so what is on its way to the store is checked. */
export function decode<T extends Topic>(topic: T, record: RawRecord): { message: Topics[T] } | { reason: string } {
  if (topic === 'input') return { message: record as Topics[T] };
  const schema: z.ZodType | undefined = SCHEMAS[topic];
  try {
    const message: unknown = JSON.parse((record.bytes as Buffer).toString());
    if (!schema || schema.validate(message)) return { message: message as Topics[T] };
    return {
      reason: `not a message of the ${topic} topic: ${describeIssues(schema.safeParse(message).error!.issues)}`,
    };
  } catch (error) {
    return { reason: `not JSON: ${messageOf(error)}` };
  }
}

export function deadLetterOf(record: RawRecord, stage: DeadLetter['stage'], reason: string): DeadLetter {
  const { origin, position, timestamp } = record;
  const bytes = Buffer.from(record.bytes.subarray(0, LARGEST_LETTER_BYTES)).toString('base64');
  return { origin, position, stage, reason, bytes, receivedAt: new Date(timestamp).toISOString() };
}
