import { z } from 'zod';
import type { PostDeleted } from '#contracts/messages';
import { decodeX } from '../posts/decode-record.js';
import { parseJson } from '../json-text.js';
import { lenient, type LiveDecoded, orReason } from './payload.js';

export const X = 'x';

export interface XLine extends LiveDecoded {
  /** Why X is closing the stream. */
  error?: string;
}

const lineSchema = z.object({
  data: lenient(z.object({ id: z.string().regex(/^\d{1,20}$/) })),
  errors: lenient(z.array(z.object({ title: lenient(z.string()) }))),
});

/** One line of the filtered stream. Errors beside a post are about its expansions, and do not end the stream. */
export function decodeXLine(text: string, receivedAt: string): XLine {
  return orReason((): XLine => {
    const json = parseJson(text);
    const { data, errors } = lineSchema.parse(json);
    if (errors && !data) return { events: [], error: errors[0]?.title ?? 'unknown error' };
    if (!data) return { events: [], reason: 'the line holds no post' };
    return { ...decodeX(json, { source: X, receivedAt, clock: 'live' }), post: { source: X, id: data.id } };
  });
}

const removalSchema = z.object({ id: z.string().regex(/^\d{1,20}$/), action: z.literal('delete') });

/** The results of a batch compliance job, one JSON object a line. Posts that are not named may stay. */
export function decodeComplianceResults(text: string, receivedAt: string): PostDeleted[] {
  const removals = text
    .split('\n')
    .flatMap((line) => (line.trim() && removalSchema.safeParse(parseJson(line)).data) || []);
  return removals.map(({ id }) => ({ type: 'delete', source: X, id, receivedAt }));
}
