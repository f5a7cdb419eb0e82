import type { LiveFrame, Subscribe } from '#contracts/live';
import type { ShownPost } from '#contracts/queries';
import type { Selection } from '#store/selection';
import type { TimeRange } from '#store/time-range';
import { rangeOf } from '../figures/calendar.js';
import type { View } from '../figures/figures.service.js';
import type { Viewer } from './viewer.js';

/** Moves a window along, extends outages, and makes up for an update that was lost. */
const LONGEST_STALE_MS = 5000;

/** The viewers who asked for the same thing. Each query is run, and each frame is written, once for all of them. */
export class Channel {
  readonly viewers = new Set<Viewer>();
  /** What the subscription selected when the catalogue was last read. */
  selection?: Selection;
  /** Channels with the same period have their figures read together. */
  readonly period: string;
  private readonly limits: TimeRange;
  private changed = false;
  private refreshedAt = Date.now();
  private lastFigures = '';

  constructor(readonly subscription: Subscribe) {
    const { from, to, lastMs, step, timeZone } = subscription;
    this.period = JSON.stringify([from, to, lastMs, step, timeZone]);
    this.limits = rangeOf(subscription);
  }

  get range(): TimeRange {
    const { lastMs } = this.subscription;
    return lastMs ? { ...this.limits, from: Math.max(Date.now() - lastMs, this.limits.from) } : this.limits;
  }

  /** Whether the figures should be read again. Asking counts as starting to. */
  takeRefresh(): boolean {
    if (!this.changed && Date.now() - this.refreshedAt < LONGEST_STALE_MS) return false;
    this.changed = false;
    this.refreshedAt = Date.now();
    return true;
  }

  overlaps({ from, to }: TimeRange): boolean {
    return from < this.range.to && to > this.range.from;
  }

  noteRecount(range: TimeRange): void {
    this.changed ||= this.overlaps(range);
  }

  /** `posts` are newest first. */
  sendPosts(posts: ShownPost[]): void {
    const { from, to } = this.range;
    const inRange = posts.filter(({ createdAt }) => Date.parse(createdAt) >= from && Date.parse(createdAt) < to);
    const shown = inRange.slice(0, this.subscription.feed);
    if (shown.length > 0) this.send({ type: 'posts', posts: shown });
  }

  sendFigures(view: View): void {
    const frame = JSON.stringify({ type: 'figures', ...view } satisfies LiveFrame);
    if (frame === this.lastFigures) return;
    this.lastFigures = frame;
    this.sendToAll(frame);
  }

  send(frame: LiveFrame): void {
    this.sendToAll(JSON.stringify(frame));
  }

  /** A viewer who joins has newer figures than were last sent, so the next are sent even if they are the same. */
  forgetFigures(): void {
    this.lastFigures = '';
  }

  private sendToAll(text: string): void {
    // Encoded once, not once for each socket.
    const frame = Buffer.from(text);
    for (const viewer of this.viewers) viewer.send(frame);
  }
}

export function byPeriod(channels: Channel[]): Channel[][] {
  const periods = new Set(channels.map(({ period }) => period));
  return Array.from(periods, (period) => channels.filter((channel) => channel.period === period));
}
