import { DAY_MS, HOUR_MS, MINUTE_MS, type Span } from '../view/range.js';

export const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const numbers = (options: Intl.NumberFormatOptions): ((value: number) => string) =>
  new Intl.NumberFormat(undefined, options).format;
const dates = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat => new Intl.DateTimeFormat(undefined, options);

const TWO_DECIMALS = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
export const formatCount = numbers({});
export const formatCompact = numbers({ notation: 'compact' });
export const formatScore = numbers(TWO_DECIMALS);
export const formatPercent = numbers({ style: 'percent', maximumFractionDigits: 1 });
export const formatShare = numbers({ style: 'percent', minimumFractionDigits: 1, maximumFractionDigits: 1 });
const signed = numbers({ ...TWO_DECIMALS, signDisplay: 'exceptZero' });

export const formatSigned = (value: number): string => signed(value).replace('-', '−');

export const formatPoints = (share: number): string => formatShare(share).replace(/\s?%\s?/, '');
const wholePercent = numbers({ style: 'percent' });

export function formatGrowth(ratio: number): string {
  return Math.abs(ratio) < 0.005 ? 'no change' : `${ratio > 0 ? '▲' : '▼'} ${wholePercent(Math.abs(ratio))}`;
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))} ms`;
  if (ms < 2 * MINUTE_MS) return `${Math.round(ms / 1000)} s`;
  if (ms < 2 * HOUR_MS) return `${Math.round(ms / MINUTE_MS)} min`;
  return ms < 2 * DAY_MS ? `${Math.round(ms / HOUR_MS)} h` : countOf(Math.round(ms / DAY_MS), 'day');
}

const DAY = { year: 'numeric', month: 'short', day: 'numeric' } as const;
const MINUTE = { hour: 'numeric', minute: '2-digit' } as const;
const SECOND = { ...MINUTE, second: '2-digit' } as const;
const FORMATS = {
  second: dates(SECOND),
  minute: dates(MINUTE),
  day: dates({ month: 'short', day: 'numeric' }),
  month: dates({ month: 'short', year: 'numeric' }),
  fullDay: dates(DAY),
  fullMinute: dates({ ...DAY, ...MINUTE }),
  fullSecond: dates({ ...DAY, ...SECOND }),
};

const isMidnight = (date: Date): boolean => !date.getHours() && !date.getMinutes() && !date.getSeconds();

export const formatDateTime = (iso: string): string => FORMATS.fullMinute.format(new Date(iso));

/** The time alone for today, with the date for any other day. */
export function formatMoment(iso: string): string {
  const date = new Date(iso);
  return FORMATS[date.toDateString() === new Date().toDateString() ? 'second' : 'fullMinute'].format(date);
}

export function formatSpan(span: Span): string {
  const [from, to] = [new Date(span.from), new Date(span.to)];
  // Whole days are named inclusively, as people say them.
  if (isMidnight(from) && isMidnight(to)) return FORMATS.fullDay.formatRange(from, to.getTime() - 1);
  const needsSeconds = (from.getSeconds() || to.getSeconds()) && to.getTime() - from.getTime() < 10 * MINUTE_MS;
  return FORMATS[needsSeconds ? 'fullSecond' : 'fullMinute'].formatRange(from, to);
}

/** Labels the ticks of one axis, each no finer than they all need. */
export function tickFormatter(ticks: Date[]): (tick: Date) => string {
  const clock = ticks.some((tick) => tick.getSeconds()) ? 'second' : 'minute';
  const calendar = ticks.every((tick) => isMidnight(tick) && tick.getDate() === 1) ? 'month' : 'day';
  return (tick) => FORMATS[isMidnight(tick) ? calendar : clock].format(tick);
}
