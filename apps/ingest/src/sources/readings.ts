import { hash } from 'node:crypto';
import { deadLetter } from '#formats/posts/dead-letter';
import type { LiveDecoded } from '#formats/platforms/payload';
import type { Reading } from './source.js';

export type Records = Required<Pick<Reading<never>, 'events' | 'deadLetters'>>;

export const digestOf = (text: string, length: number): string => hash('sha256', text).slice(0, length);

/** What to send for one payload. A stream has no places, so a dead letter is keyed by its content and replays once. */
export function recordsOf(origin: string, payload: string, { events, reason, post }: LiveDecoded): Records {
  if (reason === undefined) return { events, deadLetters: [] };
  const receivedAt = new Date().toISOString();
  const letter = deadLetter({ origin, position: digestOf(payload, 16), reason, record: payload, receivedAt });
  return { events, deadLetters: [{ ...letter, post }] };
}

export function merged(records: Records[]): Records {
  return {
    events: records.flatMap(({ events }) => events),
    deadLetters: records.flatMap(({ deadLetters }) => deadLetters),
  };
}

/** When the newest of these posts was written or edited. */
export function newestTimeMs({ events }: Pick<Records, 'events'>): number | undefined {
  const times = events.flatMap((event) =>
    event.type === 'post' ? Date.parse(event.post.editedAt ?? event.post.createdAt) : [],
  );
  return times.length > 0 ? times.reduce((a, b) => Math.max(a, b)) : undefined;
}
