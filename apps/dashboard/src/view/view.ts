import { EMOTIONS, type Emotion, type ScoreStatus } from '#contracts/emotions';
import type { Step } from '#contracts/figures';
import { searchOf } from '../api/http.js';
import { PRESETS, spanOf, STEP_SIZES, type Range, type Span } from './range.js';

const PAGES = ['overview', 'data', 'try'] as const;
export const UNSCORED_STATUSES = ['unsupported-language', 'empty'] as const satisfies ScoreStatus[];

export type Page = (typeof PAGES)[number];
export type UnscoredStatus = (typeof UNSCORED_STATUSES)[number];

/** Every post is in exactly one: its leading emotion, or the reason why it has none. */
export type Category = Emotion | UnscoredStatus;

/** Everything that a reload or a shared link keeps. */
export interface View {
  page: Page;
  range?: Range;
  step?: Step;
  measure: 'share' | 'count';
  category?: Category;
  /** The part of the range whose posts the feed lists. */
  selection?: Span;
}

export function keysOf<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record) as Key[];
}

function parseSpan(from: string | null, to: string | null): Span | undefined {
  const [fromMs, toMs] = [Date.parse(from ?? ''), Date.parse(to ?? '')];
  return fromMs < toMs ? spanOf(fromMs, toMs) : undefined;
}

/** Whatever it does not understand is left at its default. */
export function parseView(search: string): View {
  const params = new URLSearchParams(search);
  const oneOf = <Value>(name: string, values: readonly Value[]): Value | undefined =>
    values.find((value) => value === params.get(name));
  return {
    page: oneOf('page', PAGES) ?? 'overview',
    range: parseSpan(params.get('from'), params.get('to')) ?? oneOf('range', keysOf(PRESETS)),
    step: oneOf('step', keysOf(STEP_SIZES)),
    measure: params.get('measure') === 'count' ? 'count' : 'share',
    category: oneOf<Category>('show', [...EMOTIONS, ...UNSCORED_STATUSES]),
    selection: parseSpan(params.get('postsFrom'), params.get('postsTo')),
  };
}

export function formatView({ page, range, step, measure, category, selection }: View): string {
  return searchOf({
    page: page === 'overview' ? undefined : page,
    ...(typeof range === 'string' ? { range } : range),
    step,
    measure: measure === 'share' ? undefined : measure,
    show: category,
    postsFrom: selection?.from,
    postsTo: selection?.to,
  });
}

/** The change that opens the overview on a range. A step or selection made for another range would not fit it. */
export function showing(range: Range | undefined): Partial<View> {
  return { page: 'overview', range, step: undefined, selection: undefined };
}
