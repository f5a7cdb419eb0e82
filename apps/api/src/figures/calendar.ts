import { DateTime } from 'luxon';
import { type Step, STEPS } from '#contracts/figures';
import type { RangeQuery } from '#contracts/queries';
import { UserError } from '#platform/user-error';
import { ALL_TIME, type TimeRange } from '#store/time-range';

type Unit = 'second' | 'minute' | 'hour' | 'day' | 'week' | 'month';

const LENGTHS: Record<Step, [count: number, unit: Unit, usualMs: number]> = {
  '5s': [5, 'second', 5e3],
  '15s': [15, 'second', 15e3],
  '1m': [1, 'minute', 60e3],
  '5m': [5, 'minute', 300e3],
  '15m': [15, 'minute', 900e3],
  '1h': [1, 'hour', 3600e3],
  '6h': [6, 'hour', 6 * 3600e3],
  '1d': [1, 'day', 86_400e3],
  '1w': [1, 'week', 7 * 86_400e3],
  '1mo': [1, 'month', 30.5 * 86_400e3],
};
const COMFORTABLE_POINTS = 200;
const MOST_POINTS = 20_000;

const pointsIn = ({ from, to }: TimeRange, step: Step): number => (to - from) / LENGTHS[step][2];

export function rangeOf({ from, to, timeZone }: RangeQuery): TimeRange {
  const instant = (text: string): number =>
    Math.min(Math.max(DateTime.fromISO(text, { zone: timeZone }).toMillis(), ALL_TIME.from), ALL_TIME.to);
  const range = { from: from ? instant(from) : ALL_TIME.from, to: to ? instant(to) : ALL_TIME.to };
  if (range.from > range.to) throw new UserError(`from (${from}) is later than to (${to})`);
  return range;
}

export function stepFor(range: TimeRange): Step {
  return STEPS.find((step) => pointsIn(range, step) <= COMFORTABLE_POINTS) ?? '1mo';
}

/** The start of the step that holds `ms`, by the clocks of `zone`. */
export function startOfStep(ms: number, step: Step, zone: string): number {
  const [count, unit] = LENGTHS[step];
  const start = DateTime.fromMillis(ms, { zone }).startOf(unit);
  if (unit === 'hour' && count > 1) return start.set({ hour: start.hour - (start.hour % count) }).toMillis();
  if (unit === 'minute' || unit === 'second') return start.minus({ [unit]: start[unit] % count }).toMillis();
  return start.toMillis();
}

/** The start of the step after the one that starts at `start`. Days are 23 or 25 hours long where the clocks change. */
export function nextStep(start: number, step: Step, zone: string): number {
  const [, , usualMs] = LENGTHS[step];
  return usualMs <= LENGTHS['1h'][2] ? start + usualMs : startOfStep(start + usualMs * 1.5, step, zone);
}

/** The range's two ends, and every start of a step between them. */
export function edgesOf(range: TimeRange, step: Step, zone: string): number[] {
  if (pointsIn(range, step) > MOST_POINTS) {
    throw new UserError(
      `steps of ${step} would give more than ${MOST_POINTS} points; take a longer step or a shorter range`,
    );
  }
  const edges = [range.from];
  for (let edge = startOfStep(range.from, step, zone); (edge = nextStep(edge, step, zone)) < range.to;)
    edges.push(edge);
  return [...edges, range.to];
}

/** As long as `range`, and ending where it starts. Whole local days stay whole across a change of the clocks. */
export function periodBefore({ from, to }: TimeRange, zone: string): TimeRange {
  const start = DateTime.fromMillis(from, { zone });
  const length = DateTime.fromMillis(to, { zone }).diff(start, ['days', 'milliseconds']);
  return { from: Math.max(start.minus(length).toMillis(), ALL_TIME.from), to: from };
}
