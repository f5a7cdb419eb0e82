import { z } from 'zod';
import { monitorInputSchema } from '#contracts/monitors';
import { accessSettings } from './access-settings.js';
import { alertSettings } from './alert-settings.js';
import { clusterSettings } from './cluster-settings.js';
import { sourceSettings } from './source-settings.js';
import { listOf } from './value-types.js';

export const ROLES = ['ingest', 'scorer', 'triage', 'writer', 'api'] as const;

/** Keys are flat: `logLevel` in a config file is `MOODWIRE_LOG_LEVEL` in the environment. */
export const settingsSchema = z.strictObject({
  role: listOf(z.enum(ROLES))
    .refine((roles) => roles.length > 0, 'expected at least one role')
    .default([...ROLES]),
  data: z.string().min(1).default('.moodwire'),
  minFreeMb: z.coerce.number().positive().default(256),
  retentionDays: z.coerce.number().positive('expected more than 0; leave it out to keep posts for ever').optional(),
  engine: z.enum(['auto', 'cpu', 'gpu', 'tensorflow']).default('auto'),
  model: z.string().min(1).optional(),
  newsModel: z.string().min(1).optional(),
  logLevel: z.enum(['debug', 'info', 'warn', 'error']).default('info'),
  monitors: z.array(monitorInputSchema).default([]),
  ...accessSettings,
  ...alertSettings,
  ...clusterSettings,
  ...sourceSettings,
});

export type Role = (typeof ROLES)[number];
export type Settings = z.infer<typeof settingsSchema>;

/** The injection token of the parsed settings. A class declares the slice that it reads, with `Pick`. */
export const SETTINGS = Symbol('settings');
