import { departure, RATE, type Scale, SHARE } from './departure.js';
import { HOUR_MS } from './tally.js';

/** One value each for the overall level, the hour of the day and the hour of the week. */
type Parts = readonly [number, number, number];

/** What is assumed before anything is learnt. All are variances on the scale's level. */
export interface Priors {
  scale: Scale;
  doubt: Parts;
  /** What a part may have moved by since it was last seen. */
  drift: Parts;
  hourlyNoise: number;
}

export const VOLUME: Priors = { scale: RATE, doubt: [4, 0.25, 0.06], drift: [2e-4, 5e-4, 1e-3], hourlyNoise: 0.05 };
export const EMOTION: Priors = { scale: SHARE, doubt: [4, 0.03, 0.005], drift: [2e-5, 1e-4, 2e-4], hourlyNoise: 0.02 };

export const STEP_MINUTES = 5;
const BURST_MINUTES = 5;
const LEAST_BURST_NOISE = 0.2 ** 2;
const BURST_PRIOR_WEIGHT = 1 / 0.04 ** 2;
const BURST_MEMORY = 1 - 1 / 48;
const LEAST_HOURLY_NOISE = 0.005;
/** The part of an hour's error that its neighbours share. The rest averages out over a long window. */
const LASTING_ERROR = 0.25;
const NOISE_LEARNING_RATE = 0.06;
/** An hour further out than this teaches no more than one at this score, so a crisis does not become the norm. */
export const OUTLIER = 3;

/** The part of a burst at one end of some minutes that shows in their mean. */
const lingering = (minutes: number): number => (BURST_MINUTES / minutes) * (1 - Math.exp(-minutes / BURST_MINUTES));
/** The part of the bursts' variance that is left in a mean over some minutes. */
const surviving = (minutes: number): number => 2 * (BURST_MINUTES / minutes) * (1 - lingering(minutes));

const beyondHourly = (minutes: number): number => Math.max(surviving(minutes) - surviving(60), 0);

function slotsAt(time: number): Parts {
  const hour = Math.floor(time / HOUR_MS) % 168;
  return [0, 1 + (hour % 24), 25 + hour];
}

/**
 * The usual level of one measure: a Kalman filter over an overall level, 24 hours of the day and 168 of the week.
 * It also learns how far hours stray from its forecasts, and minutes from their hour.
 */
export class Trend {
  private readonly parts = new Float64Array(1 + 24 + 168);
  private readonly doubts = new Float64Array(this.parts.length);
  private hourlyNoise: number;
  private bursts = { sum: 0, weight: 0 };
  private started = false;

  constructor(private readonly priors: Priors) {
    const [overall, daily, weekly] = priors.doubt;
    this.doubts.fill(weekly).fill(daily, 0, 25).fill(overall, 0, 1);
    this.hourlyNoise = priors.hourlyNoise;
  }

  get scale(): Scale {
    return this.priors.scale;
  }

  levelAt(time: number): number {
    return slotsAt(time).reduce((sum, slot) => sum + this.parts[slot]!, 0);
  }

  /** How far the true level over some minutes around `time` may be from the forecast, with nothing going on. */
  varianceAt(time: number, minutes: number): number {
    const doubt = slotsAt(time).reduce((sum, slot) => sum + this.doubts[slot]!, 0);
    const overall = this.doubts[0]!;
    const kept = LASTING_ERROR + (1 - LASTING_ERROR) * Math.min(60 / minutes, 1);
    return overall + (doubt - overall + this.hourlyNoise) * kept + this.burstNoise * beyondHourly(minutes);
  }

  /** How closely the bursts of two adjoining stretches go together. */
  covariance(minutes: number, minutesBefore: number): number {
    return this.burstNoise * lingering(minutes) * lingering(minutesBefore);
  }

  /** Returns the hour's score against what was known before it. */
  learnHour(time: number, count: number, size: number): number {
    if (!this.started) this.parts[0] = this.scale.levelOf(count, size);
    this.started = true;
    const variance = this.varianceAt(time, 60);
    const { shift, score, information } = departure(this.scale, count, size, this.levelAt(time), variance);
    const total = variance + 1 / information;
    const trusted = shift * Math.min(OUTLIER / Math.abs(score), 1);
    slotsAt(time).forEach((slot, part) => {
      const doubt = this.doubts[slot]!;
      this.parts[slot]! += (trusted * doubt) / variance;
      this.doubts[slot] = doubt - doubt ** 2 / total + this.priors.drift[part]!;
    });
    const misfit = (Math.min(score ** 2, OUTLIER ** 2) - 1) * (this.hourlyNoise / total);
    this.hourlyNoise = Math.max(this.hourlyNoise * Math.exp(NOISE_LEARNING_RATE * misfit), LEAST_HOURLY_NOISE);
    return score;
  }

  /** Takes one hour's steps. Whatever they scatter by beyond chance is burst noise. */
  learnSteps(counts: number[], sizes: number[]): void {
    const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
    const size = sum(sizes);
    const perSize = sum(counts) / size;
    const information = this.scale.information(perSize * size, size);
    if (!(information >= OUTLIER)) return;
    const squares = counts.map((count, step) => (count - perSize * sizes[step]!) ** 2 / sizes[step]! || 0);
    const scatter = (sum(squares) * size) / information;
    const freedom = sizes.filter((stepSize) => stepSize > 0).length - 1;
    if (freedom === 0) return;
    const exposure = information * beyondHourly(STEP_MINUTES);
    const usual = freedom + this.burstNoise * exposure;
    const weight = (freedom / 2) * (exposure / usual) ** 2;
    this.bursts = {
      sum: this.bursts.sum * BURST_MEMORY + (weight * (Math.min(scatter, OUTLIER * usual) - freedom)) / exposure,
      weight: this.bursts.weight * BURST_MEMORY + weight,
    };
  }

  private get burstNoise(): number {
    const { sum, weight } = this.bursts;
    return Math.max((sum + LEAST_BURST_NOISE * BURST_PRIOR_WEIGHT) / (weight + BURST_PRIOR_WEIGHT), LEAST_BURST_NOISE);
  }
}
