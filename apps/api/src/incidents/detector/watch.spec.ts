import { SimulatedStream, START } from '../../../../../test/support/simulated-stream.js';
import { describeEpisode, incidentOf } from '../incident-record.js';
import { Baseline, HISTORY_MS } from './baseline.js';
import { replay } from './replay.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, stepsOf, Tally } from './tally.js';

const BUSY = { postsPerMinute: 60, anger: 0.15 };
const ONSET = START + 6 * HOUR_MS;
const minutes = (from, to) => ({ from: ONSET + from * MINUTE_MS, to: ONSET + to * MINUTE_MS });
const typesOf = ({ turns }) => turns.map(({ type }) => type);
const episodesOf = (traffic, upsets, span = minutes(0, 180)) =>
  new SimulatedStream(traffic, { from: START - 3 * DAY_MS, to: span.to }, 1).play(span.to, upsets).episodes(span);

/** A stream without noise. `countsAt` gives a minute's posts, and how many of them are angry. */
function steady(countsAt, { span = minutes(0, 180), gaps = [] } = {}) {
  const tally = new Tally(stepsOf({ from: ONSET - HISTORY_MS, to: span.to + 1 }, MINUTE_MS));
  tally.edges.slice(0, -1).forEach((edge, row) => {
    const [posts, angry = 0] = countsAt((edge - ONSET) / MINUTE_MS);
    tally.fill(row, [posts, angry, 0, 0, 0, 0, 0, posts]);
  });
  const rules = { sensitivity: 'normal' as const, thresholds: [] };
  return { tally, episodes: () => replay({ tally, span, rules, gaps, countAuthors: async () => tally }) };
}

it('makes one incident of a storm of anger and volume, and resolves it', async () => {
  const [episode, ...others] = await episodesOf(BUSY, [{ ...minutes(0, 60), anger: 0.5, timesTheVolume: 5 }]);
  expect(others).toEqual([]);
  expect(typesOf(episode)).toEqual(['raised', 'resolved']);
  expect(episode.turns[0].at).toBeLessThanOrEqual(ONSET + 3 * MINUTE_MS);
  expect(Math.abs(episode.to - minutes(0, 60).to)).toBeLessThan(10 * MINUTE_MS);
  expect(describeEpisode(episode, 'Orbit').title).toBe('Orbit: anger is up');
});

it('makes one incident of a long shift among few posts', async () => {
  const upset = { ...minutes(0, 720), anger: 0.9 };
  expect(await episodesOf({ postsPerMinute: 0.5, anger: 0.4 }, [upset], minutes(0, 1200))).toHaveLength(1);
});

it('escalates when it grows, which opens an acknowledged incident again', async () => {
  const [episode] = await episodesOf(
    BUSY,
    [
      { ...minutes(0, 20), anger: 0.5 },
      { ...minutes(20, 40), anger: 0.7, timesTheVolume: 4 },
    ],
    minutes(0, 40),
  );
  expect(typesOf(episode).slice(0, 2)).toEqual(['raised', 'escalated']);
  expect(episode.turns[1].at).toBeGreaterThan(ONSET + 20 * MINUTE_MS);
  const answers = [{ type: 'acknowledged' as const, level: 1, at: ONSET + 5 * MINUTE_MS }];
  expect(incidentOf({ id: '1', kind: 'monitor', subject: 'all', name: 'All', episode, answers }).status).toBe('open');
});

it('escalates when a busy hour turns angry', async () => {
  const [episode] = await steady((minute) => (minute < 0 ? [20, 2] : [100, minute < 3 ? 10 : 50])).episodes();
  expect(episode.turns.slice(0, 2).map(({ evidence }) => evidence[0].measure)).toEqual(['posts', 'anger']);
  expect(describeEpisode(episode, 'Orbit').emotion).toBe('anger');
});

it('learns a peak that comes at the same hour every week, and raises it at another', async () => {
  const weekly = (minute) => (Math.abs(Math.floor(minute / 60) % 168) === 0 ? [80] : [20]);
  expect(await steady(weekly).episodes()).toEqual([]);
  expect(await steady((minute) => (minute >= 120 ? [80] : weekly(minute))).episodes()).toHaveLength(1);
});

it('widens its margins for a burstier stream', async () => {
  const episodes = await episodesOf({ ...BUSY, noise: 0.5 }, [], { from: START, to: START + DAY_MS / 2 });
  expect(episodes.length).toBeLessThanOrEqual(1);
});

it('takes neither the start of a collection nor its return for a spike', async () => {
  const strays = (minute) => (minute >= 30 ? [40, 25] : [Number(minute > -6000 && minute % 1500 === 0)]);
  expect(await steady(strays).episodes()).toEqual([]);
  expect(await steady((minute) => (minute > -2000 && minute < 30 ? [0] : [20, 3])).episodes()).toEqual([]);
  expect(await steady((minute) => (minute < -9000 ? [2] : minute < 30 ? [0] : [50])).episodes()).toEqual([]);
});

it('takes a burst after a silence for a backlog, unless it is far more than was missed', async () => {
  const draining = (posts) => (minute) => (minute < 0 || minute > 43 ? [20] : minute < 40 ? [0] : [posts]);
  expect(await steady(draining(220)).episodes()).toEqual([]);
  expect(await steady(draining(2000)).episodes()).toHaveLength(1);
});

it('does not take the absence of a calm source for a rise of anger', async () => {
  const counts = (minute) => (minute < 0 ? [100, 15] : [25, 15]);
  expect(await steady(counts).episodes()).toHaveLength(1);
  expect(await steady(counts, { gaps: [{ from: ONSET, to: Infinity }] }).episodes()).toEqual([]);
});

it.each([
  [0.5, 'starting'],
  [3, 'learning-day'],
  [72, 'learning-week'],
  [400, 'ready'],
])('after %d hours is %s', (hours, stage) => {
  const baseline = new Baseline();
  baseline.advance(steady((minute) => [Number(minute >= -hours * 60)]).tally, ONSET);
  expect(baseline.learning.stage).toBe(stage);
});
