import { z } from 'zod';
import { ALL_POSTS_ID, MEASURES, THRESHOLD_MINUTES } from './alert-terms.js';
import { reasonsSchema } from './analysis.js';
import { BASIC_EMOTIONS } from './emotions.js';
import { rangeQuerySchema, viewQuerySchema } from './queries.js';

const SENSITIVITIES = ['off', 'low', 'normal', 'high'] as const;

const time = z.iso.datetime();

export const thresholdSchema = z
  .strictObject({
    measure: z.enum(MEASURES),
    minutes: z.literal(THRESHOLD_MINUTES),
    posts: z.int().min(1).describe('At least this many posts, or posts that lead with the emotion'),
    share: z.number().gt(0).max(1).optional().describe('And at least this share of the scored posts, from 0 to 1'),
  })
  .refine(({ measure, share }) => measure !== 'posts' || share === undefined, 'only an emotion has a share');

export const alertRulesSchema = z.strictObject({
  sensitivity: z.enum(SENSITIVITIES).default('normal'),
  thresholds: z.array(thresholdSchema).max(20).default([]),
});

export const signalSchema = z.object({
  measure: z.enum(MEASURES),
  from: time,
  to: time,
  observed: z.int().describe('Posts, or posts that lead with the emotion'),
  expected: z.number().nullable().describe('What the baseline gives; null while there is none'),
  scored: z.int().describe("What an emotion's share is a share of"),
  authors: z.int().describe('Distinct authors behind `observed`; a post without an author counts as one'),
  fixed: z.boolean().describe('Whether a fixed threshold raised it'),
});

export const episodeSchema = z.object({
  from: time,
  to: time.describe('When it was last seen to go on'),
  history: z.array(
    z.object({
      type: z.enum(['raised', 'escalated', 'acknowledged', 'resolved']),
      at: time,
      signals: z.array(signalSchema).describe('Why it was raised or escalated, the gravest first'),
    }),
  ),
  title: z.string(),
  summary: z.string().describe('Observed against expected, in a sentence'),
});

export const incidentSchema = episodeSchema.extend({
  id: z.string(),
  kind: z.enum(['monitor', 'source']),
  name: z.string().describe("The monitor's or the source's"),
  monitor: z.string().optional().describe("The monitor's id; absent for all posts and for a source"),
  emotion: z.enum(BASIC_EMOTIONS).optional().describe('Absent where only the volume rose'),
  status: z.enum(['open', 'acknowledged', 'resolved']),
  level: z.int().describe('1, and one more for each escalation'),
});

export const incidentDetailSchema = incidentSchema.extend({
  reasons: reasonsSchema
    .extend({ emotion: incidentSchema.shape.emotion.describe('Absent where all posts of the window are compared') })
    .nullable()
    .describe('The phrases that rose, and posts, as stored now; null for a source or a removed monitor'),
});

export const incidentsQuerySchema = rangeQuerySchema.extend({
  monitor: z.string().optional().describe("A monitor's id or name"),
  limit: z.coerce.number().int().min(1).max(1000).default(200),
});

export const incidentListSchema = z.object({
  incidents: z.array(incidentSchema).describe('Those that still go on, then the newest'),
});

export const backtestQuerySchema = viewQuerySchema.extend({
  sensitivity: z.enum(SENSITIVITIES).optional().describe("By default the monitor's own"),
});

export const backtestSchema = z.object({
  from: time.nullable().describe('Null without posts'),
  to: time.nullable(),
  sensitivity: z.enum(SENSITIVITIES),
  incidents: z.array(episodeSchema.extend({ emotion: incidentSchema.shape.emotion })).describe('Oldest first'),
});

export const learningSchema = z.object({
  stage: z
    .enum(['starting', 'learning-day', 'learning-week', 'ready'])
    .describe('While starting, only fixed thresholds raise incidents; while learning, the margins are wider'),
  hours: z.int().describe('Of history that the baseline rests on'),
  posts: z.int(),
});

export const watchSchema = z.object({
  id: z.string().describe(`The monitor's id, or "${ALL_POSTS_ID}"`),
  name: z.string(),
  ...alertRulesSchema.shape,
  learning: learningSchema,
});

export const alertsSchema = z.object({
  watches: z.array(watchSchema),
  destinations: z.array(
    z.object({
      name: z.string().describe('Its kind and its place in the settings; the address is a secret'),
      fault: z.string().nullable().describe('Why the latest attempt failed'),
    }),
  ),
});

export type Measure = (typeof MEASURES)[number];
export type Sensitivity = (typeof SENSITIVITIES)[number];
export type Threshold = z.infer<typeof thresholdSchema>;
export type AlertRules = z.infer<typeof alertRulesSchema>;
export type Signal = z.infer<typeof signalSchema>;
export type Incident = z.infer<typeof incidentSchema>;
export type IncidentDetail = z.infer<typeof incidentDetailSchema>;
export type IncidentsQuery = z.infer<typeof incidentsQuerySchema>;
export type BacktestQuery = z.infer<typeof backtestQuerySchema>;
export type Backtest = z.infer<typeof backtestSchema>;
export type Learning = z.infer<typeof learningSchema>;
export type Watched = z.infer<typeof watchSchema>;
export type Alerts = z.infer<typeof alertsSchema>;
