import { z } from 'zod';
import { BASIC_EMOTIONS, EMOTIONS, recordOf, SCORE_STATUSES, VAD_DIMENSIONS } from './emotions.js';

const unit = z.number().min(0).max(1);

export const intensitySchema = z.object(recordOf(BASIC_EMOTIONS, () => unit));
export const vadSchema = z.object(recordOf(VAD_DIMENSIONS, () => z.number().min(-1).max(1)));

/** Every field is always present; the four results are null unless `status` is `scored`. */
export const scoreSchema = z.object({
  status: z.enum(SCORE_STATUSES),
  emotion: z.enum(EMOTIONS).nullable().describe('The leading emotion'),
  emotions: z
    .object(recordOf(EMOTIONS, () => unit))
    .nullable()
    .describe('Independent of each other; an emotion is present from 0.5'),
  intensity: intensitySchema.nullable(),
  vad: vadSchema.nullable(),
  news: z.object({ nonFactual: unit }).nullable(),
  truncated: z.boolean(),
  model: z.string().describe("The model's name and checksum"),
});

export type Score = z.infer<typeof scoreSchema>;

export const scoreRequestSchema = z.object({ texts: z.array(z.string()).max(10_000) });
export const scoreAnswerSchema = z.object({ scores: z.array(scoreSchema).describe('In the order of the texts') });

export type ScoreRequest = z.infer<typeof scoreRequestSchema>;
export type ScoreAnswer = z.infer<typeof scoreAnswerSchema>;
