import { stepForMeans } from './step-for-means.js';

it.each([
  ['1h', 168, 100, undefined],
  ['1h', 168, 0, undefined],
  ['1h', 168, 18, '6h'],
  ['1m', 180, 7, '5m'],
  ['1m', 180, 1, '15m'],
  ['1d', 14, 2, undefined],
])('charts the means of %s steps, %d with %d posts each, by %s', (step, length, scored, expected) => {
  expect(stepForMeans({ step, points: Array.from({ length }, () => ({ scored })) })).toBe(expected);
});
