import { z } from 'zod';
import { type BasicEmotion, EMOTIONS, recordOf } from './emotions.js';
import { filterSchema, instant, shownPostSchema } from './queries.js';

/** A post's charge is the strongest of these. */
export const CHARGED_EMOTIONS = ['anger', 'disgust', 'fear', 'surprise'] as const satisfies BasicEmotion[];
export const VERDICTS = ['false', 'misleading', 'true', 'unproven', 'no-claim'] as const;
export const STORY_STATUSES = ['open', 'assigned', 'decided'] as const;

const count = z.int().nonnegative();
const time = z.iso.datetime();
const person = z.string().trim().min(1).max(100);
const by = person.describe('Who does it. Tokens carry no names, so this is taken on trust');

export const storyScopeSchema = z.strictObject({
  ...filterSchema.shape,
  from: instant.optional().describe('Stories with a post from this time on; a bare date is midnight in UTC'),
  to: instant.optional().describe('Exclusive. The queue as it stood then, with the verdicts of today'),
  lastMs: z.coerce.number().int().positive().optional().describe('In place of `from`: this long before `to`, or now'),
});

const queueFilterSchema = storyScopeSchema.extend({
  status: z.enum([...STORY_STATUSES, 'undecided']).optional(),
  assignee: person.optional(),
});

export const queueQuerySchema = queueFilterSchema.extend({
  limit: z.coerce.number().int().min(1).max(1000).default(50),
});

export const triageExportSchema = queueFilterSchema.extend({
  view: z.enum(['queue', 'verdicts']).default('queue').describe('`verdicts` holds all of them, whatever the range'),
  format: z.enum(['csv', 'jsonl']).default('csv'),
});

export const assignmentSchema = z.strictObject({ by, assignee: person.nullable().describe('Null releases the story') });

export const verdictSchema = z.strictObject({
  by,
  verdict: z.enum(VERDICTS).nullable().describe('Null reopens the story'),
  note: z.string().trim().max(2000).optional(),
  link: z
    .url({ protocol: /^https?$/, error: 'expected an address that starts with http:// or https://' })
    .max(2000)
    .optional(),
});

const assignedSchema = z.object({ ...assignmentSchema.shape, at: time });
const decidedSchema = z.object({ ...verdictSchema.shape, at: time });

const rankReasonSchema = z.object({
  signal: z.enum(['growth', 'authors', 'charge', 'news']),
  points: z.number(),
  of: z.number().describe('The most that this signal could give'),
});

const storyFiguresSchema = z.object({
  posts: count,
  authors: count,
  recent: count.describe('Posts in the period that ends at `asOf`'),
  before: count.describe('Posts in the period before that'),
  charge: z
    .number()
    .nullable()
    .describe(`The mean of each scored post's strongest of ${CHARGED_EMOTIONS.join(', ')}`),
  nonFactual: z.number().nullable().describe("Its first article's news score"),
});

const standingSchema = z.object({
  status: z.enum(STORY_STATUSES),
  assignee: z.string().nullable(),
  decision: decidedSchema.nullable().describe("A person's verdict. Nothing else ever sets one"),
});

export const storySchema = z.object({
  id: z.string(),
  priority: z.number().describe('0..100, the sum of the reasons: what to check first, not what is false'),
  reasons: z.array(rankReasonSchema).describe('Largest first'),
  ...storyFiguresSchema.shape,
  ...standingSchema.shape,
  firstAt: time,
  lastAt: time,
  lead: shownPostSchema.describe('Its first article, or else its first post with something to say'),
});

const clockShape = { asOf: time, periodMs: count };

export const queueSchema = z.object({
  stories: z.array(storySchema).describe('Highest priority first'),
  total: count.describe('Stories that match, also past `limit`'),
  counts: z.object(recordOf(STORY_STATUSES, () => count)).describe('Whatever `status` and `assignee` are'),
  ...clockShape,
  cutAt: time.nullable().describe('Set where the range holds too many posts, and those before this time are left out'),
});

export const storyDetailSchema = storySchema.extend({
  ...clockShape,
  first: shownPostSchema,
  latest: z.array(shownPostSchema).describe('Newest first'),
  emotions: z.object(recordOf(EMOTIONS, () => count)).describe('Its scored posts, by leading emotion'),
  spread: z.array(z.object({ from: time, to: time, posts: count })),
  history: z.array(z.union([assignedSchema, decidedSchema])).describe('Oldest first'),
  newsAccuracy: z.number().nullable().describe('How often the news model was right in its cross-validation'),
});

export type Verdict = (typeof VERDICTS)[number];
export type StoryScope = z.infer<typeof storyScopeSchema>;
export type QueueQuery = z.infer<typeof queueQuerySchema>;
export type TriageExport = z.infer<typeof triageExportSchema>;
export type Assignment = z.infer<typeof assignmentSchema>;
export type VerdictInput = z.infer<typeof verdictSchema>;
export type RankReason = z.infer<typeof rankReasonSchema>;
export type StoryFigures = z.infer<typeof storyFiguresSchema>;
export type Standing = z.infer<typeof standingSchema>;
export type QueuedStory = z.infer<typeof storySchema>;
export type Queue = z.infer<typeof queueSchema>;
export type StoryDetail = z.infer<typeof storyDetailSchema>;
export type StoryEvent = StoryDetail['history'][number];
