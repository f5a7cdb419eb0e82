import type { LiveFrame, Subscribe } from '#contracts/live';
import type { ScoredPost } from '#contracts/post';
import type { TimeRange } from '#store/time-range';
import { rangeOf } from '../figures/calendar.js';
import type { Viewer } from './viewer.js';

/** Moves a window along, extends outages, and makes up for an update that was lost. */
const LONGEST_STALE_MS = 5000;

/** The viewers who asked for the same thing. Each query is run, and each frame is written, once for all of them. */
export class Channel {
  readonly viewers = new Set<Viewer>();
  private readonly limits: TimeRange;
  private changed = false;
  private refreshedAt = Date.now();
  private lastFigures = '';

  constructor(readonly subscription: Subscribe) {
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

  noteRecount({ from, to }: TimeRange): void {
    this.changed ||= from < this.range.to && to > this.range.from;
  }

  /** `posts` are newest first. */
  sendPosts(posts: ScoredPost[]): void {
    const { from, to } = this.range;
    const inRange = posts.filter(({ createdAt }) => Date.parse(createdAt) >= from && Date.parse(createdAt) < to);
    const shown = inRange.slice(0, this.subscription.feed);
    if (shown.length > 0) this.send({ type: 'posts', posts: shown });
  }

  sendFigures(figures: Extract<LiveFrame, { type: 'figures' }>): void {
    const frame = JSON.stringify(figures);
    if (frame === this.lastFigures) return;
    this.lastFigures = frame;
    for (const viewer of this.viewers) viewer.send(frame);
  }

  send(frame: LiveFrame): void {
    const text = JSON.stringify(frame);
    for (const viewer of this.viewers) viewer.send(text);
  }
}
