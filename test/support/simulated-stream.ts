import { HISTORY_MS } from '#apps/api/src/incidents/detector/baseline';
import { replay } from '#apps/api/src/incidents/detector/replay';
import {
  COLUMNS,
  DAY_MS,
  HOUR_MS,
  MINUTE_MS,
  POSTS,
  SCORED,
  type Span,
  stepsOf,
  Tally,
} from '#apps/api/src/incidents/detector/tally';
import { CHECK_SECONDS, type Episode } from '#apps/api/src/incidents/detector/watch';
import type { AlertRules } from '#contracts/incidents';
import { Random } from '#learning/training/random';

const STEP_MS = CHECK_SECONDS * 1000;
/** A Monday. */
export const START = Date.UTC(2026, 1, 2);
/** The daily cycles pass through their means at 06:00 and 18:00. */
export const MEAN_HOUR = 6;
const NOISE_KEPT = Math.exp(-STEP_MS / (5 * MINUTE_MS));
/** How the posts that are not angry divide: disgust, fear, joy, sadness, surprise, neutral. */
const OTHERS = [0.04, 0.04, 0.24, 0.12, 0.06, 0.5];

export interface Traffic {
  postsPerMinute: number;
  anger: number;
  /** The standard deviation of the logarithm of the volume, and of each emotion's log-odds. */
  noise?: number;
}

/** What departs from the usual during a span. */
export interface Upset extends Span {
  anger?: number;
  timesTheVolume?: number;
}

const logOdds = (share: number): number => Math.log(share / (1 - share));

/** Counts for each step of a stream with daily and weekly cycles and bursty noise. Every post has its own author. */
export class SimulatedStream {
  readonly tally: Tally;
  private readonly random: Random;
  private readonly counts = new Float64Array(COLUMNS);
  private readonly weights = new Float64Array(OTHERS.length);
  private noises = new Float64Array(2 + OTHERS.length);
  private row = 0;

  constructor(
    private readonly traffic: Traffic,
    span: Span,
    seed: number,
  ) {
    this.tally = new Tally(stepsOf({ ...span, to: span.to + 1 }, STEP_MS));
    this.random = new Random(seed);
  }

  /** Draws the stream onwards, up to `time`. */
  play(time: number, upsets: Upset[] = []): this {
    for (const last = this.tally.rowAt(time); this.row < last; this.row++) {
      const at = this.tally.edges[this.row]!;
      this.draw(
        at,
        upsets.find(({ from, to }) => from < at + STEP_MS && at < to),
      );
    }
    return this;
  }

  /** What is raised in a span of what has been drawn. */
  episodes(span: Span, rules: Partial<AlertRules> = {}): Promise<Episode[]> {
    const { tally } = this;
    const complete: AlertRules = { sensitivity: 'normal', thresholds: [], ...rules };
    return replay({ tally, span, rules: complete, gaps: [], countAuthors: async () => tally });
  }

  /** Plays an upset, and then takes it back, so that the next one meets a history without it. */
  async trial(upset: Upset): Promise<Episode[]> {
    const { row, noises } = this.play(upset.from);
    this.noises = noises.slice();
    const episodes = await this.play(upset.to, [upset]).episodes(upset);
    Object.assign(this, { row, noises });
    return episodes;
  }

  private draw(time: number, upset: Upset | undefined): void {
    const { postsPerMinute, anger, noise = 0.2 } = this.traffic;
    const { noises, weights, counts } = this;
    for (let at = 0; at < noises.length; at++)
      noises[at] = noises[at]! * NOISE_KEPT + noise * Math.sqrt(1 - NOISE_KEPT ** 2) * this.normal();
    const daily = Math.sin((2 * Math.PI * (time - MEAN_HOUR * HOUR_MS)) / DAY_MS);
    const weekly = Math.floor((time - START + HISTORY_MS) / DAY_MS) % 7 < 5 ? 1 : 0.7;
    const usual = ((postsPerMinute * STEP_MS) / MINUTE_MS) * (1 + 0.6 * daily) * weekly;
    // An upset may begin in the middle of a step.
    const upsetPart = upset ? Math.min((time + STEP_MS - upset.from) / STEP_MS, 1) : 0;
    const blend = (calm: number, other = calm): number => calm + (other - calm) * upsetPart;
    const posts = usual * Math.exp(noises[0]! - noise ** 2 / 2) * blend(1, upset?.timesTheVolume);
    const angry = 1 / (1 + Math.exp(-logOdds(blend(anger, upset?.anger)) - 0.2 * daily - noises[1]!));

    let total = 0;
    for (let at = 0; at < OTHERS.length; at++) total += weights[at] = OTHERS[at]! * Math.exp(noises[at + 2]!);
    let drawn = (counts[POSTS + 1] = this.poisson(posts * angry));
    // The last, neutral, has no column of its own, and makes way for the total.
    for (let at = 0; at < OTHERS.length; at++)
      drawn += counts[POSTS + 2 + at] = this.poisson((posts * (1 - angry) * weights[at]!) / total);
    counts[POSTS] = counts[SCORED] = drawn;
    this.tally.fill(this.row, counts);
  }

  private normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.random.next())) * Math.cos(2 * Math.PI * this.random.next());
  }

  /** By inversion, which holds for means of up to 700 a step. */
  private poisson(mean: number): number {
    let count = 0;
    let chance = Math.exp(-mean);
    for (let left = this.random.next() - chance; left > 0 && chance > 0; left -= chance) chance *= mean / ++count;
    return count;
  }
}
