import { z } from 'zod';
import { instant } from './queries.js';

export const rescoreRangeSchema = z.strictObject({
  from: instant.optional().describe('Inclusive; a bare date is midnight in UTC'),
  to: instant.optional().describe('Exclusive'),
});

export const rescoreRequestSchema = rescoreRangeSchema.extend({
  cursor: z.base64url().optional().describe('`next` of the answer before'),
});

const model = z.string().describe('The model that scores now');

export const rescoreStateSchema = z.object({
  model,
  stored: z
    .array(z.object({ model: z.string(), posts: z.int() }))
    .describe("The range's posts, by the model that scored them"),
});

export const rescoredSchema = z.object({
  model,
  rescored: z.int(),
  next: z.string().nullable(),
});

export type RescoreRange = z.infer<typeof rescoreRangeSchema>;
export type RescoreRequest = z.infer<typeof rescoreRequestSchema>;
export type RescoreState = z.infer<typeof rescoreStateSchema>;
export type Rescored = z.infer<typeof rescoredSchema>;
