import { z } from 'zod';
import { EMOTIONS } from './emotions.js';
import { postSchema } from './post.js';
import { viewQuerySchema } from './queries.js';

export const MOST_POSTS_IN_A_CORRECTION = 10_000;

export const correctionInputSchema = z
  .strictObject({
    emotion: z.enum(EMOTIONS).describe('The right leading emotion'),
    posts: z
      .array(postSchema.pick({ source: true, id: true, fingerprint: true }))
      .max(MOST_POSTS_IN_A_CORRECTION)
      .optional(),
    where: viewQuerySchema
      .extend({ emotion: z.enum(EMOTIONS).optional() })
      .optional()
      .describe('Every post of a view, in place of `posts`'),
  })
  .refine(({ posts, where }) => !posts !== !where, 'expected either posts or where');

export const correctionSchema = z.object({
  id: z.string(),
  emotion: z.enum(EMOTIONS),
  posts: z.int().describe('How many were relabelled; only scored posts can be'),
  changedAt: z.iso.datetime(),
});

export const correctionListSchema = z.object({ corrections: z.array(correctionSchema).describe('Newest first') });

export type CorrectionInput = z.infer<typeof correctionInputSchema>;
export type Correction = z.infer<typeof correctionSchema>;
