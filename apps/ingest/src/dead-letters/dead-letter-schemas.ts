import { z } from 'zod';

const name = z.string().min(1);
const cursor = z.base64url().optional().describe('`next` of the answer before');
const next = z.string().nullable().describe('Ask again with this as `cursor`, until it is null');
const position = name.optional();

export const listQuerySchema = z.strictObject({
  origin: name.optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor,
});

export const lettersPageSchema = z.object({
  deadLetters: z.array(
    z.object({
      origin: z.string(),
      position: z.string(),
      stage: z.string(),
      reason: z.string(),
      bytes: z.string().describe("The record's first 64 kB, in base64"),
      receivedAt: z.iso.datetime(),
    }),
  ),
  next,
});

const path = name.optional().describe('A key or dotted path to read this from');

export const replaySchema = z
  .strictObject({
    origin: name.optional(),
    position,
    cursor,
    source: name.optional().describe('The source of records that name none'),
    text: path,
    id: path,
    time: path,
    author: path,
  })
  .default({});

export const replayedSchema = z.object({ replayed: z.int(), remaining: z.int(), next });

export const discardSchema = z.strictObject({ origin: name, position, cursor });
export const discardedSchema = z.object({ discarded: z.int(), next });

export type ListQuery = z.infer<typeof listQuerySchema>;
export type LettersPage = z.infer<typeof lettersPageSchema>;
export type Replay = z.infer<typeof replaySchema>;
export type Replayed = z.infer<typeof replayedSchema>;
export type Discard = z.infer<typeof discardSchema>;
export type Discarded = z.infer<typeof discardedSchema>;
