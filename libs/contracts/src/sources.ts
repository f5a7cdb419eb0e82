import { z } from 'zod';

export const sourceReportSchema = z.object({
  name: z.string(),
  state: z.enum(['connecting', 'live', 'stalled', 'retrying', 'failed', 'finished', 'stopped']),
  detail: z.string().describe('Why it is in this state, in plain words; may be empty'),
  lastEventAt: z.iso.datetime().nullable(),
  lagMs: z.number().nullable().describe('How far its newest event was behind the clock'),
  reportedAt: z.iso.datetime(),
});

export const outageSchema = z.object({
  source: z.string(),
  from: z.iso.datetime(),
  to: z.iso.datetime().nullable().describe('Null while it lasts'),
  reason: z.string(),
});

export type SourceReport = z.infer<typeof sourceReportSchema>;
export type Outage = z.infer<typeof outageSchema>;
