import { z } from 'zod';
import { instant } from './queries.js';

const stamps = { id: z.string(), changedAt: z.iso.datetime() };

export const monitorInputSchema = z.strictObject({
  name: z.string().trim().min(1).max(100),
  query: z.string().trim().min(1),
});
export const monitorSchema = z.object({
  ...monitorInputSchema.shape,
  ...stamps,
  fromConfig: z.boolean().describe("The config file's version returns at the next start"),
});

export const muteInputSchema = z.strictObject({
  kind: z.enum(['author', 'phrase']),
  value: z.string().trim().min(1).max(300),
  monitor: z.string().optional().describe("A monitor's id; without one the mute holds in every view"),
});
export const muteSchema = z.object({ ...muteInputSchema.shape, ...stamps });

export const noteInputSchema = z.strictObject({
  time: instant,
  text: z.string().trim().min(1).max(2000),
  monitor: z.string().optional().describe("A monitor's id; without one the note is on every chart"),
});
export const noteSchema = z.object({ ...noteInputSchema.shape, ...stamps, time: z.iso.datetime() });

export const monitorListSchema = z.object({ monitors: z.array(monitorSchema) });
export const muteListSchema = z.object({ mutes: z.array(muteSchema) });
export const noteListSchema = z.object({ notes: z.array(noteSchema) });

export type MonitorInput = z.infer<typeof monitorInputSchema>;
export type Monitor = z.infer<typeof monitorSchema>;
export type MuteInput = z.infer<typeof muteInputSchema>;
export type Mute = z.infer<typeof muteSchema>;
export type NoteInput = z.infer<typeof noteInputSchema>;
export type Note = z.infer<typeof noteSchema>;
