import type { Batch, KafkaMessage } from 'kafkajs';
import { z } from 'zod';
import { KEY_SEPARATOR, postKey } from '#contracts/identity';
import type { DeadLetter, PostEvent, ScoredEvent, Update } from '#contracts/messages';
import { postSchema, scoredPostSchema } from '#contracts/post';
import { describeIssues } from '#platform/describe-issues';
import { messageOf } from '#platform/user-error';
import type { RawRecord, Topic, Topics } from '../topics.js';

export interface Outgoing {
  key: string | null;
  value: Buffer;
}

type OwnTopic = Exclude<Topic, 'input'>;

const LARGEST_UPDATE_BYTES = 2 ** 19;
const LARGEST_LETTER_BYTES = 2 ** 16;

const time = z.iso.datetime();
const identity = postSchema.pick({ source: true, id: true, fingerprint: true });
const arrived = z.object({ type: z.literal('post'), importId: z.string().optional() });
const deleted = identity.extend({ type: z.literal('delete'), receivedAt: time });
const account = z.object({
  type: z.literal('account'),
  source: z.string(),
  author: z.string(),
  state: z.enum(['active', 'suspended', 'deleted']),
  changedAt: time,
});

const SCHEMAS: { [T in OwnTopic]: z.ZodType<Topics[T]> } = {
  posts: z.compile(z.discriminatedUnion('type', [arrived.extend({ post: postSchema }), deleted, account])),
  scored: z.compile(z.discriminatedUnion('type', [arrived.extend({ post: scoredPostSchema }), deleted, account])),
  'dead-letters': z.object({
    origin: z.string(),
    position: z.string(),
    stage: z.enum(['ingest', 'scorer', 'writer']),
    reason: z.string(),
    bytes: z.string(),
    post: identity.optional(),
    receivedAt: time,
  }),
  updates: z.compile(
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('stored'), posts: z.array(scoredPostSchema) }),
      z.object({ type: z.literal('removed'), posts: z.array(identity) }),
      z.object({ type: z.literal('recounted'), from: z.string(), to: z.string() }),
    ]),
  ),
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

/** Anyone with access to the broker can write to our topics, so what comes off them is checked. */
export function decode<T extends Topic>(topic: T, record: RawRecord): { message: Topics[T] } | { reason: string } {
  if (topic === 'input') return { message: record as Topics[T] };
  const schema: z.ZodType = SCHEMAS[topic as OwnTopic];
  try {
    const message: unknown = JSON.parse((record.bytes as Buffer).toString());
    if (schema.validate(message)) return { message: message as Topics[T] };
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
