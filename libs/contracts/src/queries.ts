import { z } from 'zod';
import { EMOTIONS, SCORE_STATUSES } from './emotions.js';
import { STEPS } from './figures.js';
import { scoredPostSchema } from './post.js';

const instant = z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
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

export const timeseriesQuerySchema = rangeQuerySchema.extend({
  step: z.enum(STEPS).optional().describe('By default, one that suits the range'),
});

export const postsQuerySchema = rangeQuerySchema.extend({
  emotion: z.enum(EMOTIONS).optional(),
  status: z.enum(SCORE_STATUSES).optional(),
  limit: z.coerce.number().int().min(1).max(10_000).default(100),
  cursor: z.base64url().optional().describe('`next` of the page before'),
});

export const postsPageSchema = z.object({
  posts: z.array(scoredPostSchema).describe('Newest first'),
  next: z.string().nullable(),
});

export type RangeQuery = z.infer<typeof rangeQuerySchema>;
export type TimeseriesQuery = z.infer<typeof timeseriesQuerySchema>;
export type PostsQuery = z.infer<typeof postsQuerySchema>;
export type PostsPage = z.infer<typeof postsPageSchema>;
