import { z } from 'zod';
import { BASIC_EMOTIONS, EMOTIONS, recordOf, SCORE_STATUSES, VAD_DIMENSIONS } from './emotions.js';

const unit = z.number().min(0).max(1);

export const intensitySchema = z.object(recordOf(BASIC_EMOTIONS, () => unit));
export const vadSchema = z.object(recordOf(VAD_DIMENSIONS, () => z.number().min(-1).max(1)));

export const newsScoreSchema = z.object({
  nonFactual: unit.describe('How much its tone resembles non-factual news; a hint at what to check, never a verdict'),
  basis: z.enum(['headline', 'article']).describe('The headline alone, or headline and body'),
  reasons: z
    .array(
      z.object({
        feature: z.string().describe('headline, body, spread, peak or gap, then a dot and an emotion or dimension'),
        level: z.enum(['high', 'low']).describe('Against the news that the model was fitted on'),
        weight: z.number().describe('What it adds to the log odds'),
      }),
    )
    .describe('The features that weighed most'),
});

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
  news: newsScoreSchema.nullable().describe('Only for a news item'),
  truncated: z.boolean(),
  model: z.string().describe("The model's name and checksum"),
});

export type NewsScore = z.infer<typeof newsScoreSchema>;
export type Score = z.infer<typeof scoreSchema>;

const wordPushSchema = z.object({
  word: z.string().describe('As it is first written'),
  places: z.array(z.tuple([z.int(), z.int()])).describe('Everywhere it stands: start and end, in UTF-16 units'),
  push: z.number().describe("How far the target's log odds fall without it; below 0 it speaks against the target"),
  valence: z.number().nullable().describe('How far valence falls without it'),
});

export const explanationSchema = z.object({
  target: z.string().describe('The leading emotion'),
  summary: z.string().describe('The words that speak most for it, with their pushes'),
  text: z.string().describe('As much of the text as the model read'),
  words: z.array(wordPushSchema).describe('The highest push first'),
});

export type WordPush = z.infer<typeof wordPushSchema>;
export type Explanation = z.infer<typeof explanationSchema>;

/** Explaining a text costs as much as scoring it once for each word. */
const MOST_EXPLAINED = 100;

export const scoreRequestSchema = z
  .strictObject({
    texts: z.array(z.string()).max(10_000),
    lang: z.string().optional().describe("The language that the texts' source declares, which is taken as a hint"),
    explain: z.boolean().optional().describe(`Add the words that drove each score; ${MOST_EXPLAINED} texts at most`),
  })
  .refine(({ texts, explain }) => !explain || texts.length <= MOST_EXPLAINED, {
    path: ['texts'],
    error: `at most ${MOST_EXPLAINED} can be explained at once`,
  });

const explainedScoreSchema = scoreSchema.extend({
  explanation: explanationSchema.nullable().optional().describe('On request; null unless `status` is `scored`'),
});

export const scoreAnswerSchema = z.object({
  scores: z.array(explainedScoreSchema).describe('In the order of the texts'),
});

export type ExplainedScore = z.infer<typeof explainedScoreSchema>;
export type ScoreRequest = z.infer<typeof scoreRequestSchema>;
export type ScoreAnswer = z.infer<typeof scoreAnswerSchema>;
