import { z } from 'zod';
import type { Summary, Timeseries } from './figures.js';
import type { PostIdentity } from './identity.js';
import type { Incident } from './incidents.js';
import { type ShownPost, timeseriesQuerySchema } from './queries.js';
import type { Status } from './status.js';

/** Sent by a client of /api/v1/live. A new subscription replaces the one before. */
export const subscribeSchema = timeseriesQuerySchema.extend({
  type: z.literal('subscribe'),
  lastMs: z.int().min(1000).optional().describe('A window that ends now and moves with the clock, in place of `from`'),
  feed: z.int().min(0).max(1000).default(50).describe('The most posts in one frame'),
});

export type Subscribe = z.infer<typeof subscribeSchema>;
export type SubscribeInput = z.input<typeof subscribeSchema>;

/** Each subscription is answered by one snapshot, then updates. A client that fell behind gets a new snapshot. */
export type LiveFrame =
  | { type: 'snapshot'; summary: Summary; timeseries: Timeseries; posts: ShownPost[]; status: Status }
  | { type: 'figures'; summary: Summary; timeseries: Timeseries }
  /** New or edited posts within the range, newest first. A post may come more than once. */
  | { type: 'posts'; posts: ShownPost[] }
  | { type: 'removed'; posts: PostIdentity[] }
  /** Any incident that is new or has changed, whatever the subscription. */
  | { type: 'incident'; incident: Incident }
  | { type: 'status'; status: Status }
  | { type: 'error'; message: string };
