import { z } from 'zod';
import { EMOTIONS, recordOf } from './emotions.js';
import { intensitySchema, vadSchema } from './score.js';
import { outageSchema } from './sources.js';

export const STEPS = ['5s', '15s', '1m', '5m', '15m', '1h', '6h', '1d', '1w', '1mo'] as const;

const count = z.int().nonnegative();

export const figuresSchema = z.object({
  posts: count,
  scored: count,
  unscored: z.object({ empty: count, 'unsupported-language': count }),
  emotions: z.object(recordOf(EMOTIONS, () => count)).describe('Scored posts, by leading emotion'),
  intensity: intensitySchema.nullable().describe('Means over the scored posts; null without any'),
  vad: vadSchema.nullable(),
});

const shareSchema = z.object({ share: z.number(), low: z.number(), high: z.number() });

export const summarySchema = figuresSchema.extend({
  shares: z
    .object(recordOf(EMOTIONS, () => shareSchema))
    .nullable()
    .describe('Of the scored posts, each with its 95% Wilson interval'),
  previous: figuresSchema.extend({ from: z.iso.datetime(), to: z.iso.datetime() }).optional(),
  first: z.iso.datetime().nullable().describe('The minute of the earliest post'),
  last: z.iso.datetime().nullable().describe('The minute of the latest post'),
});

export const timeseriesSchema = z.object({
  step: z.enum(STEPS),
  timeZone: z.string(),
  points: z
    .array(figuresSchema.extend({ from: z.iso.datetime(), to: z.iso.datetime() }))
    .describe('One for every step of the range, empty ones too'),
  outages: z.array(outageSchema),
});

export type Step = (typeof STEPS)[number];
export type Figures = z.infer<typeof figuresSchema>;
export type Summary = z.infer<typeof summarySchema>;
export type Timeseries = z.infer<typeof timeseriesSchema>;
