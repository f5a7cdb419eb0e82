import { MEASURES } from '#contracts/alert-terms';
import type { Learning } from '#contracts/incidents';
import { RATE, SHARE } from './departure.js';
import {
  DAY_MS,
  floorTo,
  HOUR_MS,
  isPatchy,
  MINUTE_MS,
  POSTS,
  SCORED,
  type Span,
  stepsOf,
  type Tally,
} from './tally.js';
import { EMOTION, OUTLIER, STEP_MINUTES, Trend, VOLUME } from './trend.js';

export const HISTORY_MS = 28 * DAY_MS;
const DETAILED_HISTORY_MS = 2 * DAY_MS;
const STEP_MS = STEP_MINUTES * MINUTE_MS;
export const LONGEST_WINDOW_MS = 12 * HOUR_MS;
const FEWEST_POSTS = 30;
/** No post where this many were due is a gap in the collection, not a quiet spell. */
export const SILENT_POSTS = 8;
/** What comes after a gap this long may be another collection altogether. */
const LONGEST_GAP_MS = 3 * DAY_MS;

const newTrends = (): Trend[] => MEASURES.map((measure) => new Trend(measure === 'posts' ? VOLUME : EMOTION));

/** The edges of the history that a baseline needs at `now`: hours, and shorter steps towards the end. */
export function historyEdges(now: number): number[] {
  const to = floorTo(now, HOUR_MS);
  const detailed = to - DETAILED_HISTORY_MS;
  return [
    ...stepsOf({ from: to - HISTORY_MS, to: detailed }, HOUR_MS),
    ...stepsOf({ from: detailed, to }, STEP_MS),
    to,
  ];
}

/** What is usual for one monitor, learnt from whole hours. */
export class Baseline {
  trends = newTrends();
  private learntUntil = 0;
  private hours = 0;
  private posts = 0;
  private lastPostAt = -Infinity;
  private missedPosts = 0;
  /** For each measure, the running total of expected posts at each hour that a window can touch. */
  private forecast: number[][] = [];

  get isUsable(): boolean {
    return this.posts >= FEWEST_POSTS;
  }

  get learning(): Learning {
    const { hours, posts } = this;
    const stage = hours < 2 * 24 ? 'learning-day' : hours < 14 * 24 ? 'learning-week' : 'ready';
    return { stage: this.isUsable ? stage : 'starting', hours, posts };
  }

  /** Learns the hours that have ended by `now`, apart from those that `gaps` spoil. */
  advance(tally: Tally, now: number, gaps: readonly Span[] = []): void {
    const to = floorTo(now, HOUR_MS);
    if (to <= this.learntUntil) return;
    for (const hour of stepsOf({ from: this.learntUntil || to - HISTORY_MS, to }, HOUR_MS)) {
      if (!isPatchy({ from: hour, to: hour + HOUR_MS }, gaps))
        this.learn(tally, hour, hour >= to - DETAILED_HISTORY_MS);
    }
    this.learntUntil = to;
    const hours = stepsOf({ from: to - LONGEST_WINDOW_MS, to: to + HOUR_MS }, HOUR_MS);
    const volumes = hours.map((hour) => RATE.mean(this.trends[POSTS]!.levelAt(hour), 1));
    this.forecast = this.trends.map((trend, column) => {
      const totals = [0];
      volumes.forEach((posts, at) =>
        totals.push(totals[at]! + (column === POSTS ? posts : SHARE.mean(trend.levelAt(hours[at]!), posts))),
      );
      return totals;
    });
  }

  /** The posts of a measure that are due in a window, if all its posts are scored. */
  expected(column: number, from: number, to: number): number {
    return this.dueBy(column, to) - this.dueBy(column, from);
  }

  private dueBy(column: number, time: number): number {
    const totals = this.forecast[column]!;
    const hours = (time - this.learntUntil + LONGEST_WINDOW_MS) / HOUR_MS;
    const whole = Math.floor(hours);
    return totals[whole]! + (totals[whole + 1]! - totals[whole]!) * (hours - whole);
  }

  private learn(tally: Tally, hour: number, inDetail: boolean): void {
    const [first, last] = [tally.rowAt(hour), tally.rowAt(hour + HOUR_MS)];
    const posts = tally.count(POSTS, first, last);
    const volume = this.trends[POSTS]!;
    if (hour - this.lastPostAt > LONGEST_GAP_MS && (this.hours === 0 || this.missedPosts > SILENT_POSTS)) {
      if (this.hours > 0 || posts > 0) this.startOver(posts > 0 ? hour : -Infinity);
      return;
    }
    if (posts > 0) this.lastPostAt = hour;
    this.missedPosts = posts > 0 || this.hours === 0 ? 0 : this.missedPosts + RATE.mean(volume.levelAt(hour), 1);
    if (this.missedPosts > SILENT_POSTS) return;

    // A few strays and then a jump: the collection starts here.
    if (volume.learnHour(hour, posts, 1) > OUTLIER && !this.isUsable) return this.startOver(hour);
    this.hours++;
    this.posts += posts;
    const scored = tally.count(SCORED, first, last);
    for (let column = POSTS + 1; column < SCORED && scored > 0; column++)
      this.trends[column]!.learnHour(hour, tally.count(column, first, last), scored);
    if (inDetail) this.learnSteps(tally, hour);
  }

  private learnSteps(tally: Tally, hour: number): void {
    const rows = stepsOf({ from: hour, to: hour + HOUR_MS + 1 }, STEP_MS).map((edge) => tally.rowAt(edge));
    const countsOf = (column: number): number[] => rows.slice(1).map((row, at) => tally.count(column, rows[at]!, row));
    const scored = countsOf(SCORED);
    const hours = scored.map(() => STEP_MS / HOUR_MS);
    this.trends.forEach((trend, column) => trend.learnSteps(countsOf(column), column === POSTS ? hours : scored));
  }

  /** The hour in which a collection starts is only partly covered, so learning begins with the next. */
  private startOver(lastPostAt: number): void {
    this.trends = newTrends();
    this.hours = this.posts = this.missedPosts = 0;
    this.lastPostAt = lastPostAt;
  }
}
