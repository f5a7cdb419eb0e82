import type { Step, Summary } from '#contracts/figures';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const PRESETS = {
  '15m': { label: '15m', title: 'Last 15 minutes', lastMs: 15 * MINUTE_MS },
  '1h': { label: '1h', title: 'Last hour', lastMs: HOUR_MS },
  '6h': { label: '6h', title: 'Last 6 hours', lastMs: 6 * HOUR_MS },
  '24h': { label: '24h', title: 'Last 24 hours', lastMs: DAY_MS },
  '7d': { label: '7d', title: 'Last 7 days', lastMs: 7 * DAY_MS },
  '30d': { label: '30d', title: 'Last 30 days', lastMs: 30 * DAY_MS },
  all: { label: 'All', title: 'All dates', lastMs: undefined },
};

export const STEP_SIZES: Record<Step, { label: string; ms: number }> = {
  '5s': { label: '5 seconds', ms: 5000 },
  '15s': { label: '15 seconds', ms: 15_000 },
  '1m': { label: 'minute', ms: MINUTE_MS },
  '5m': { label: '5 minutes', ms: 5 * MINUTE_MS },
  '15m': { label: '15 minutes', ms: 15 * MINUTE_MS },
  '1h': { label: 'hour', ms: HOUR_MS },
  '6h': { label: '6 hours', ms: 6 * HOUR_MS },
  '1d': { label: 'day', ms: DAY_MS },
  '1w': { label: 'week', ms: 7 * DAY_MS },
  '1mo': { label: 'month', ms: 30 * DAY_MS },
};

const ARRIVING_WITHIN_MS = 10 * MINUTE_MS;

export type Preset = keyof typeof PRESETS;
export type Range = Preset | Span;

/** Two ISO times; `to` is exclusive. */
export interface Span {
  from: string;
  to: string;
}

export function spanOf(fromMs: number, toMs: number): Span {
  return { from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString() };
}

export function spanOver(steps: Span[]): Span | undefined {
  const [first, last] = [steps[0], steps.at(-1)];
  return first && last && { from: first.from, to: last.to };
}

export function lengthOf({ from, to }: Span): number {
  return Date.parse(to) - Date.parse(from);
}

export function boundsOf(range: Range): Partial<Span> & { lastMs?: number } {
  return typeof range === 'string' ? { lastMs: PRESETS[range].lastMs } : range;
}

export function isMoving(range: Range): boolean {
  return boundsOf(range).lastMs !== undefined;
}

export function zoomedOut(span: Span): Span {
  const margin = Math.max(lengthOf(span), MINUTE_MS);
  return spanOf(Date.parse(span.from) - margin, Date.parse(span.to) + margin);
}

/** The preset that shows the data, given the summary of the current one: live while posts arrive, else all. */
export function automaticPreset(current: Preset, { posts, first, last }: Summary, nowMs: number): Preset {
  if (!posts || !first || !last) return 'all';
  if (current !== 'all') return current;
  const quietMs = nowMs - Date.parse(last);
  if (quietMs < 0 || quietMs > ARRIVING_WITHIN_MS) return 'all';
  return nowMs - Date.parse(first) < PRESETS['15m'].lastMs ? '15m' : '1h';
}
