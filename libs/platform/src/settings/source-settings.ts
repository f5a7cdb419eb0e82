import { z } from 'zod';
import { flag, listOf } from './value-types.js';

const JETSTREAM_URLS = [
  'wss://jetstream.us-east.bsky.network/subscribe',
  'wss://jetstream.us-west.bsky.network/subscribe',
];

// Checked here because the error for a bad header value would quote it.
const token = z
  .string()
  .trim()
  .regex(/^[\x21-\x7e]+$/, 'must be one word of printable ASCII');
const words = listOf(z.string().trim().min(1)).default([]);

export const sourceSettings = {
  demo: flag.default(false),
  source: words,
  sourceStallSeconds: z.coerce.number().positive().max(3600).optional(),
  blueskyUrls: listOf(z.url({ protocol: /^wss?$/ }))
    .refine((urls) => urls.length > 0, 'must name at least one address')
    .default(JETSTREAM_URLS),
  blueskyKeywords: words,
  blueskyLanguages: words,
  mastodonTokens: listOf(token).default([]),
  mastodonStreamingHosts: words,
  xToken: token.optional(),
  xRules: listOf(z.string().trim().min(1).max(1024)).default([]),
  xMonthlyCap: z.coerce.number().int().positive().default(10_000),
  xBackfill: flag.default(false),
  xDeletes: flag.default(true),
  xUrl: z.url({ protocol: /^https?$/ }).default('https://api.x.com'),
  rssIntervalSeconds: z.coerce.number().positive().max(86_400).default(300),
  fileSpeed: z.coerce.number().positive().optional(),
};

export type SourceSettings = z.infer<z.ZodObject<typeof sourceSettings>>;
