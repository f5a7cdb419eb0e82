import { z } from 'zod';
import { rangeQuerySchema } from '#contracts/queries';
import { listOf } from './value-types.js';

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

// `fetch` refuses an address with a password, and quotes it when it does.
const address = z
  .url({ protocol: /^https?$/, error: 'expected an address that starts with https:// or http://' })
  .refine((url) => !/^https?:\/\/[^/?#]*@/i.test(url), 'the address must not hold a user name or password');

const signingSecret = z
  .string()
  .regex(
    /^whsec_[A-Za-z0-9+/]{32,86}={0,2}$/,
    'expected whsec_ and 24 to 64 bytes in base64; `echo whsec_$(openssl rand -base64 32)` makes one',
  );

export const alertSettings = {
  slackUrls: listOf(address).default([]),
  webhookUrls: listOf(address).default([]),
  webhookSecrets: listOf(signingSecret).default([]),
  publicUrl: address.optional(),
  summaryAt: z
    .string()
    .trim()
    .toLowerCase()
    .regex(
      new RegExp(`^(off|(${WEEKDAYS.join('|')})[a-z]* +([01]?\\d|2[0-3]):[0-5]\\d)$`),
      'expected a day and a time such as "Monday 09:00", or off',
    )
    .default('monday 09:00'),
  summaryTimeZone: rangeQuerySchema.shape.timeZone,
  alertCheckSeconds: z.coerce.number().min(0.5).max(600).optional(),
  alertOutageSeconds: z.coerce.number().min(1).max(86_400).default(180),
};

export type AlertSettings = z.infer<z.ZodObject<typeof alertSettings>>;
