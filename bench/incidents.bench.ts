import { HISTORY_MS } from '#apps/api/src/incidents/detector/baseline';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#apps/api/src/incidents/detector/tally';
import { Random } from '#learning/training/random';
import { MEAN_HOUR, SimulatedStream, START, type Traffic } from '../test/support/simulated-stream.js';
import { type Measurement, percentile } from './measurement.js';

/** The detector was tuned on seeds below 1,000. */
const FIRST_SEED = 5000;
const QUIET_WEEKS = 30;
const TRIAL_DAYS = 42;
/** Allowed for scoring, storing and counting. */
const PIPELINE_MS = 5000;
const POSTS_PER_MINUTE = [1 / 6, 1, 20, 60, 600];
const RISES = [
  { from: 0.15, to: 0.45 },
  { from: 0.6, to: 0.85 },
];

const streamOf = (traffic: Traffic, days: number, seed: number): SimulatedStream =>
  new SimulatedStream(traffic, { from: START - HISTORY_MS, to: START + days * DAY_MS }, seed);
const nameOf = ({ postsPerMinute, anger }: Traffic): string =>
  `${postsPerMinute > 1 ? `${postsPerMinute} a minute` : `${postsPerMinute * 60} an hour`}, ${anger * 100}% anger`;

async function falseIncidents(traffic: Traffic, seed: number): Promise<Measurement> {
  const span = { from: START, to: START + QUIET_WEEKS * 7 * DAY_MS };
  const episodes = await streamOf(traffic, QUIET_WEEKS * 7, seed)
    .play(span.to)
    .episodes(span);
  return { name: `${nameOf(traffic)}: false incidents`, value: episodes.length / QUIET_WEEKS, unit: 'a week' };
}

/** Minutes from each onset to its incident; Infinity where none came within `limitMs`. */
async function delays(
  traffic: Traffic,
  anger: number,
  onsets: number[],
  limitMs: number,
  seed: number,
): Promise<number[]> {
  const stream = streamOf(traffic, TRIAL_DAYS + 2, seed);
  const minutes = [];
  for (const from of onsets.toSorted((a, b) => a - b)) {
    const turns = (await stream.trial({ from, to: from + limitMs - PIPELINE_MS, anger })).flatMap(({ turns }) => turns);
    const told = turns.find(({ evidence }) => evidence.some(({ measure }) => measure === 'anger'));
    minutes.push(((told?.at ?? Infinity) + PIPELINE_MS - from) / MINUTE_MS);
  }
  return minutes;
}

/** Simulates; it needs no server, and its figures do not depend on the machine. */
export async function run(): Promise<Measurement[]> {
  let seed = FIRST_SEED;
  const random = new Random(seed);
  const atAnyTime = (count: number): number[] =>
    Array.from({ length: count }, () => START + random.below(TRIAL_DAYS * DAY_MS));
  /** On weekdays, within half an hour of when volume and anger pass through their stated values. */
  const atStatedVolume = (count: number): number[] =>
    Array.from({ length: count }, () => {
      const day = 7 * random.below(TRIAL_DAYS / 7) + random.below(5);
      return START + day * DAY_MS + (MEAN_HOUR + 12 * random.below(2) - 0.5) * HOUR_MS + random.below(HOUR_MS);
    });

  const measurements: Measurement[] = [];
  for (const [postsPerMinute, minutes] of [
    [60, 3],
    [20, 10],
  ] as const) {
    const traffic = { postsPerMinute, anger: 0.15 };
    for (const [when, onsets] of Object.entries({ 'that volume': atStatedVolume(1000), 'any hour': atAnyTime(400) })) {
      const raised = (await delays(traffic, 0.45, onsets, minutes * MINUTE_MS, ++seed)).filter(Number.isFinite);
      const name = `${nameOf(traffic)}: raised in ${minutes} min, at ${when}`;
      measurements.push({ name, value: (100 * raised.length) / onsets.length, unit: '%' });
    }
  }
  for (const rise of RISES) {
    for (const postsPerMinute of POSTS_PER_MINUTE) {
      const traffic = { postsPerMinute, anger: rise.from };
      const limitMs = Math.min(Math.max(600 / postsPerMinute, 20) * MINUTE_MS, DAY_MS);
      const minutes = await delays(traffic, rise.to, atStatedVolume(100), limitMs, ++seed);
      const name = `${nameOf(traffic)}: rise to ${rise.to * 100}%`;
      measurements.push(
        await falseIncidents(traffic, ++seed),
        { name: `${name}, half raised in`, value: percentile(minutes, 0.5), unit: 'min' },
        { name: `${name}, nine in ten in`, value: percentile(minutes, 0.9), unit: 'min' },
      );
    }
  }
  return measurements;
}
