import { MEASURES } from '#contracts/alert-terms';
import type { AlertRules, Measure, Sensitivity } from '#contracts/incidents';
import { type Baseline, LONGEST_WINDOW_MS, SILENT_POSTS } from './baseline.js';
import { departure } from './departure.js';
import { floorTo, HOUR_MS, isPatchy, MINUTE_MS, POSTS, SCORED, type Span, type Tally } from './tally.js';

/** Short windows catch a storm early, and long ones a shift among few posts. Each ends now. */
const WINDOW_MINUTES = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 45, 60, 90, 150, 240, 360, LONGEST_WINDOW_MS / MINUTE_MS];

/** The score that anger must reach. Set by simulation, for the rate of false incidents. */
const BAR: Record<Sensitivity, number> = { off: Infinity, low: 5, normal: 4.1, high: 3.5 };
/** Anger is what analysts most need to hear of, so it gets most of the false incidents that can be afforded. */
const OTHER_MEASURES_EXTRA = 0.7;
/** Brief windows with few posts give chance the most tries, so the bar rises as they shrink below both of these. */
const AMPLE_POSTS = 140;
const AMPLE_MINUTES = 120;
const BAR_PER_HALVING = 0.3;
const MOST_HALVINGS = 3;
/** The lead-in to a window reaches back to the start of the window this many places on. */
const LEAD_IN_WINDOWS = 3;

// A rise must be large enough to matter, however certain it is.
const FEWEST_POSTS = 5;
const LEAST_VOLUME_RATIO = 2;
const LEAST_SHARE_GAIN = 0.05;
/** The newest third of a window must show this much of the rise, or it is over. */
const STILL_GOING = 1 / 3;

export interface Finding extends Span {
  measure: Measure;
  observed: number;
  expected: number | null;
  scored: number;
  fixed: boolean;
  /** 1 at the bar. */
  strength: number;
}

/** A monitor at one moment. The tally has an edge at each of `windowEdges(now)`. */
export interface Scene {
  now: number;
  tally: Tally;
  baseline: Baseline;
  rules: AlertRules;
  /** When a source was away. */
  gaps: readonly Span[];
}

/** Windows start on whole minutes, which the store has ready. */
const startOf = (minutes: number, now: number): number => floorTo(now - 1, MINUTE_MS) - (minutes - 1) * MINUTE_MS;

export function windowEdges(now: number): number[] {
  return [...WINDOW_MINUTES.map((minutes) => startOf(minutes, now)).reverse(), now];
}

/** For each window, the shortest that covers its newest third. */
const NEWEST_THIRD = WINDOW_MINUTES.map((minutes) => WINDOW_MINUTES.findIndex((other) => other >= minutes / 3));

class Windows {
  readonly starts: number[];
  private readonly rows: number[];
  private readonly lastRow: number;

  constructor(private readonly scene: Scene) {
    this.starts = WINDOW_MINUTES.map((minutes) => startOf(minutes, scene.now));
    this.rows = this.starts.map((start) => scene.tally.rowAt(start));
    this.lastRow = scene.tally.rowAt(scene.now);
  }

  observed(column: number, window: number): number {
    return this.scene.tally.count(column, this.rows[window]!, this.lastRow);
  }

  /** For an emotion: its usual share of the posts that were in fact scored. */
  expected(column: number, window: number): number {
    const due = this.due(column, window);
    return column === POSTS ? due : (due / this.due(POSTS, window)) * this.observed(SCORED, window);
  }

  /** How far a measure is above its baseline, or 0 if it cannot reach `least` or the rise does not count. */
  score(column: number, window: number, least: number): number {
    let observed = this.observed(column, window);
    if (observed < FEWEST_POSTS) return 0;
    const expected = this.expected(column, window);
    if (observed <= expected) return 0;

    const { now, baseline, gaps } = this.scene;
    const from = this.starts[window]!;
    let size = (now - from) / HOUR_MS;
    let level: number;
    if (column === POSTS) {
      if (observed < expected * LEAST_VOLUME_RATIO) return 0;
      observed -= this.heldBackBefore(window);
      if (observed < expected * LEAST_VOLUME_RATIO) return 0;
      level = Math.log(expected / size);
    } else {
      size = this.observed(SCORED, window);
      const share = expected / size;
      // The posts of a source that is away may be the calm ones.
      if (gaps.length > 0 && isPatchy({ from, to: now }, gaps))
        size *= Math.max(this.due(POSTS, window) / this.observed(POSTS, window), 1);
      const gain = observed / size - share;
      // Chi-squared bounds the likelihood ratio, and is far cheaper. Nearly all windows end here.
      if (gain < LEAST_SHARE_GAIN || 2 * size * gain ** 2 < least ** 2 * share * (1 - share)) return 0;
      level = Math.log(share / (1 - share));
    }
    const third = NEWEST_THIRD[window]!;
    const stillDue = this.expected(column, third) * (1 + (observed / expected - 1) * STILL_GOING);
    if (this.observed(column, third) <= stillDue) return 0;

    const trend = baseline.trends[column]!;
    const minutes = (now - from) / MINUTE_MS;
    const leadIn = this.leadIn(column, window, minutes);
    const variance = trend.varianceAt((from + now) / 2, minutes) - leadIn.explained;
    const halvings = Math.log2(Math.min(AMPLE_POSTS / this.observed(POSTS, window), AMPLE_MINUTES / minutes));
    const handicap = BAR_PER_HALVING * Math.min(Math.max(halvings, 0), MOST_HALVINGS);
    return departure(trend.scale, observed, size, level + leadIn.shift, variance).score - handicap;
  }

  finding(column: number, window: number, strength: number, fixed: boolean): Finding {
    return {
      measure: MEASURES[column]!,
      from: this.starts[window]!,
      to: this.scene.now,
      observed: this.observed(column, window),
      expected: this.scene.baseline.isUsable ? this.expected(column, window) : null,
      scored: this.observed(SCORED, window),
      fixed,
      strength,
    };
  }

  private due(column: number, window: number): number {
    return this.scene.baseline.expected(column, this.starts[window]!, this.scene.now);
  }

  /** Bursts linger, so an emotion's share just before a window foretells some of the noise in it. */
  private leadIn(column: number, window: number, minutes: number): { shift: number; explained: number } {
    const earlier = Math.min(window + LEAD_IN_WINDOWS, this.starts.length - 1);
    const scored = this.observed(SCORED, earlier) - this.observed(SCORED, window);
    if (column === POSTS || scored === 0) return { shift: 0, explained: 0 };
    const trend = this.scene.baseline.trends[column]!;
    const before = (this.starts[window]! - this.starts[earlier]!) / MINUTE_MS;
    const expected = (scored * this.due(column, earlier)) / this.due(POSTS, earlier);
    const information = trend.scale.information(expected, scored);
    const variance = trend.varianceAt(this.starts[window]!, before) + 1 / information;
    const excess = (this.observed(column, earlier) - this.observed(column, window) - expected) / information;
    const covariance = trend.covariance(minutes, before);
    // More than noise explains is the event itself, and must not excuse its own sequel.
    const noise = Math.min(excess, 2 * Math.sqrt(variance));
    return { shift: (noise * covariance) / variance, explained: covariance ** 2 / variance };
  }

  /** Posts without a time are dated on arrival, so a burst straight after a silence may be only what was held back. */
  private heldBackBefore(window: number): number {
    let missing = 0;
    let silent = false;
    for (let older = window + 1; older < this.starts.length; older++) {
      const came = this.observed(POSTS, older) - this.observed(POSTS, older - 1);
      const due = this.due(POSTS, older) - this.due(POSTS, older - 1);
      if (came < due * 0.75) missing += due - came;
      else if (missing > 0 || came < due * 1.25) break;
      silent ||= came < due / 10;
    }
    // Half as much again, since the silent time may have been busier than usual.
    return silent && missing > SILENT_POSTS ? missing * 1.5 : 0;
  }
}

/** For each measure its strongest window that starts at `since` or later and reaches `leastStrength`. */
export function findingsIn(scene: Scene, since: number, leastStrength = 1): Finding[] {
  const windows = new Windows(scene);
  const { sensitivity, thresholds } = scene.rules;
  const findings: Finding[] = [];
  for (let column = POSTS; column < SCORED && scene.baseline.isUsable; column++) {
    const bar = BAR[sensitivity] + (MEASURES[column] === 'anger' ? 0 : OTHER_MEASURES_EXTRA);
    let best = -1;
    let bestScore = bar * leastStrength;
    for (let window = 0; windows.starts[window]! >= since; window++) {
      const score = windows.score(column, window, bestScore);
      if (score >= bestScore) [best, bestScore] = [window, score];
    }
    if (best >= 0) findings.push(windows.finding(column, best, bestScore / bar, false));
  }
  for (const { measure, minutes, posts, share = 0 } of thresholds) {
    const finding = windows.finding(MEASURES.indexOf(measure), WINDOW_MINUTES.indexOf(minutes), 1, true);
    const isMet = finding.observed >= posts && finding.observed / (finding.scored || 1) >= share;
    if (isMet && !findings.some((other) => other.measure === measure && other.strength >= 1)) findings.push(finding);
  }
  return findings;
}
