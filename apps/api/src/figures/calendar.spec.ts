import { edgesOf, rangeOf, stepFor } from './calendar.js';

const hoursBetween = (edges) => edges.slice(1).map((edge, index) => (edge - edges[index]) / 3_600_000);
const stepsOf = (from, to, step, timeZone) => hoursBetween(edgesOf(rangeOf({ from, to, timeZone }), step, timeZone));

it.each([
  ['2026-03-07', '2026-03-10', '1d', 'America/New_York', [24, 23, 24]],
  ['2026-10-31', '2026-11-03', '1d', 'America/New_York', [24, 25, 24]],
  ['2026-11-01', '2026-11-02', '6h', 'America/New_York', [7, 6, 6, 6]],
  ['2026-11-01', '2026-11-02', '1h', 'America/New_York', Array(25).fill(1)],
  ['2026-09-05', '2026-09-08', '1d', 'America/Santiago', [24, 23, 24]],
  ['2026-01-01', '2026-04-01', '1mo', 'UTC', [31 * 24, 28 * 24, 31 * 24]],
  ['2026-01-01T00:00:00Z', '2026-01-01T02:00:00Z', '1h', 'Asia/Kathmandu', [0.25, 1, 0.75]],
  ['2026-12-23', '2027-01-05', '1w', 'UTC', [5 * 24, 7 * 24, 24]],
])('steps from %s to %s by %s in %s', (from, to, step, timeZone, hours) => {
  expect(stepsOf(from, to, step, timeZone)).toEqual(hours);
});

it('picks a step that suits the range', () => {
  expect([15, 60, 1440, 10_080].map((minutes) => stepFor({ from: 0, to: minutes * 60_000 }))).toEqual([
    '5s',
    '1m',
    '15m',
    '1h',
  ]);
});

it('refuses a range that runs backwards, or one with too many points', () => {
  expect(() => stepsOf('2026-02-01', '2026-01-01', '1d', 'UTC')).toThrow('later than');
  expect(() => stepsOf('2026-01-01', '2026-02-01', '5s', 'UTC')).toThrow('longer step');
});
