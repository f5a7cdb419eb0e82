import { z } from 'zod';
import { EMOTIONS, SCORE_STATUSES } from './emotions.js';
import { summarySchema, timeseriesSchema } from './figures.js';
import { filterSchema, instant, shownPostSchema, timeseriesQuerySchema, viewQuerySchema } from './queries.js';

export const compareQuerySchema = timeseriesQuerySchema.extend({
  monitors: z.string().optional().describe('Ids, separated by commas'),
  by: z.string().optional().describe('A field, whose commonest values are compared, in place of `monitors`'),
  limit: z.coerce.number().int().min(1).max(50).default(8).describe('How many values of the field'),
});

export const comparisonSchema = timeseriesSchema.omit({ points: true }).extend({
  posts: z
    .int()
    .describe("What share of voice is a share of: the monitors' sum, or the posts of all the field's values"),
  series: z.array(
    z.object({
      label: z.string(),
      filter: filterSchema.describe('Gives exactly these posts'),
      shareOfVoice: z.number(),
      summary: summarySchema,
      points: timeseriesSchema.shape.points,
    }),
  ),
});

export const contentsSchema = z.object({
  fields: z.array(z.string()).describe("The names of the user's own fields"),
  models: z.array(z.string()).describe('The models that scored the posts'),
});

export const reasonsQuerySchema = viewQuerySchema.extend({
  from: instant,
  to: instant,
  emotion: z.enum(EMOTIONS).optional(),
  baselineFrom: instant.optional().describe('By default the baseline is the period of the same length before `from`'),
  baselineTo: instant.optional(),
});

const risersSchema = z.array(
  z.object({
    value: z.string(),
    q: z.string().describe('Finds its posts, together with the same filter, range and emotion'),
    posts: z.int(),
    baselinePosts: z.int(),
    strength: z.number().describe("Dunning's log-likelihood ratio; chance passes 6.63 once in a hundred"),
  }),
);

export const reasonsSchema = z.object({
  posts: z.int(),
  authors: z.int().describe('Distinct authors; 0 where the posts name none'),
  reposts: z.int(),
  copies: z.int().describe('Posts, other than reposts, that repeat the words of another in the window'),
  baseline: z.object({
    kind: z
      .enum(['period', 'other-emotions', 'none'])
      .describe("Where the baseline period has next to no posts, the window's other posts stand in for it"),
    from: z.iso.datetime(),
    to: z.iso.datetime(),
    posts: z.int(),
  }),
  phrases: risersSchema,
  hashtags: risersSchema,
  links: risersSchema,
  accounts: risersSchema.describe('Authors'),
  earliest: z.array(shownPostSchema).describe('The first posts that hold what rose most'),
  typical: z.array(shownPostSchema).describe('Differently worded posts that hold the most of what rose'),
});

export const exportQuerySchema = compareQuerySchema.extend({
  view: z.enum(['posts', 'timeseries', 'compare', 'reasons', 'corrections']).default('posts'),
  format: z.enum(['csv', 'xlsx', 'jsonl']).default('csv'),
  status: z.enum(SCORE_STATUSES).optional().describe('For the view `posts`'),
  emotion: z.enum(EMOTIONS).optional(),
});

export type CompareQuery = z.infer<typeof compareQuerySchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type Contents = z.infer<typeof contentsSchema>;
export type ReasonsQuery = z.infer<typeof reasonsQuerySchema>;
export type Reasons = z.infer<typeof reasonsSchema>;
export type Riser = Reasons['phrases'][number];
export type ExportQuery = z.infer<typeof exportQuerySchema>;
