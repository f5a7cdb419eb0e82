import { z } from 'zod';
import { EMOTIONS, SCORE_STATUSES } from './emotions.js';
import { STEPS } from './figures.js';
import { scoredPostSchema } from './post.js';

export const instant = z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
  error: 'expected a time such as 2026-12-23T04:26:39Z, or a date',
});

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

export const rangeQuerySchema = z.strictObject({
  from: instant.optional().describe('Inclusive; a bare date is midnight in timeZone'),
  to: instant.optional().describe('Exclusive'),
  timeZone: z.string().refine(isTimeZone, 'expected a time zone such as America/New_York').default('UTC'),
});

/** Which posts are meant. Whatever is given must all hold, and muted posts are left out. */
export const filterSchema = z.object({
  q: z.string().optional().describe('A query, such as: orbit NEAR/5 (phone OR battery) NOT satellite'),
  monitor: z.string().optional().describe("A monitor's id or name"),
  field: z.string().optional().describe('With `value`: source, author, lang, kind or a field of your own'),
  value: z.string().optional().describe('Exactly this value; empty for posts without the field'),
});

export const viewQuerySchema = rangeQuerySchema.extend(filterSchema.shape);

export const summaryQuerySchema = viewQuerySchema.extend({
  previous: z.stringbool().optional().describe('Add the figures of the period of the same length before `from`'),
});

export const timeseriesQuerySchema = viewQuerySchema.extend({
  step: z.enum(STEPS).optional().describe('By default, one that suits the range'),
});

export const postsQuerySchema = viewQuerySchema.extend({
  emotion: z.enum(EMOTIONS).optional(),
  status: z.enum(SCORE_STATUSES).optional(),
  limit: z.coerce.number().int().min(1).max(10_000).default(100),
  cursor: z.base64url().optional().describe('`next` of the page before'),
});

const spans = z.array(z.tuple([z.int(), z.int()]));

export const shownPostSchema = scoredPostSchema.omit({ storyKeys: true }).extend({
  correctedFrom: z.enum(EMOTIONS).optional().describe("The model's leading emotion, where an analyst corrected it"),
  highlights: z
    .object({ title: spans, text: spans })
    .optional()
    .describe("Where the query's words stand: start and end, in UTF-16 units"),
});

export const postsPageSchema = z.object({
  posts: z.array(shownPostSchema).describe('Newest first'),
  next: z.string().nullable(),
});

export type RangeQuery = z.infer<typeof rangeQuerySchema>;
export type TimeseriesQuery = z.infer<typeof timeseriesQuerySchema>;
export type PostsQuery = z.infer<typeof postsQuerySchema>;
export type PostsPage = z.infer<typeof postsPageSchema>;
export type Filter = z.infer<typeof filterSchema>;
export type ViewQuery = z.infer<typeof viewQuerySchema>;
export type SummaryQuery = z.infer<typeof summaryQuerySchema>;
export type ShownPost = z.infer<typeof shownPostSchema>;
