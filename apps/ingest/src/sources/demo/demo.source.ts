import type { PostEvent } from '#contracts/messages';
import { pause } from '#platform/repeat';
import { type Channel, type Source, STREAM_PATIENCE_MS } from '../source.js';
import { DEMO_SOURCE, demoPostsAt } from './demo-posts.js';

const HISTORY_SECONDS = 24 * 3600;
const HISTORY_STEP_SECONDS = 1800;

/** Epoch seconds, from the first up to the second. */
type Span = [from: number, to: number];

interface DemoCursor {
  origin: number;
  /** The first second that has not been played live. */
  next: number;
  /** History still to fill, oldest first. */
  missing: Span[];
}

const currentSecond = (): number => Math.floor(Date.now() / 1000);

function eventsOf([from, to]: Span, origin: number): PostEvent[] {
  const receivedAt = new Date().toISOString();
  const events: PostEvent[] = [];
  for (let second = from; second < to; second++) {
    for (const post of demoPostsAt(second, origin, receivedAt)) events.push({ type: 'post', post });
  }
  return events;
}

/** Plays the invented stream as the clock advances, and fills in the last day, newest first. */
export class DemoSource implements Source<DemoCursor> {
  readonly name = DEMO_SOURCE;
  readonly patienceMs = STREAM_PATIENCE_MS;

  firstCursor(): DemoCursor {
    return { origin: currentSecond(), next: 0, missing: [] };
  }

  async read(channel: Channel<DemoCursor>): Promise<void> {
    let cursor = channel.cursor();
    for (let first = true; !channel.signal.aborted; first = false) {
      const { origin } = cursor;
      const now = currentSecond();
      let { next, missing } = cursor;
      // A start, or a machine that slept.
      if (first || now - next > HISTORY_STEP_SECONDS) {
        const oldest = now - HISTORY_SECONDS;
        channel.live(oldest * 1000, 'Invented posts');
        if (next < now) missing = [...missing, [Math.max(next, oldest), now]];
        next = Math.max(next, now);
      }
      const events = eventsOf([next, now], origin);
      const newest = missing.at(-1);
      if (newest) {
        const [from, to] = newest;
        const cut = Math.max(from, to - HISTORY_STEP_SECONDS);
        events.unshift(...eventsOf([cut, to], origin));
        missing = cut > from ? missing.with(-1, [from, cut]) : missing.slice(0, -1);
      }
      cursor = { origin, next: Math.max(next, now), missing };
      await channel.put({ events, cursor, coveredUntilMs: now * 1000, eventTimeMs: now * 1000 });
      await pause(missing.length > 0 ? 0 : 1000 - (Date.now() % 1000), channel.signal);
    }
  }
}
