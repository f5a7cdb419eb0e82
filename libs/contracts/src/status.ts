import { z } from 'zod';
import { sourceReportSchema } from './sources.js';

export const statusSchema = z.object({
  demo: z.boolean().describe('Whether the posts are invented'),
  time: z.iso.datetime().describe("The server's clock"),
  backlog: z.int().nullable().describe('Records on their way to the store; null when the broker does not answer'),
  delayMs: z.number().nullable().describe('From arrival to stored, for the latest batch of the last minute'),
  diskFull: z.boolean().describe('Whether new posts are refused for want of room'),
  deadLetters: z.int(),
  sources: z.array(sourceReportSchema),
});

export type Status = z.infer<typeof statusSchema>;
