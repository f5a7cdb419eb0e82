import { EMOTIONS, recordOf, type Emotion, type ScoreStatus } from '#contracts/emotions';
import type { Step } from '#contracts/figures';
import type { Filter } from '#contracts/queries';
import { searchOf } from '../api/http.js';
import { PRESETS, spanOf, STEP_SIZES, type Range, type Span } from './range.js';

const PAGES = [
  'overview',
  'incidents',
  'compare',
  'reasons',
  'triage',
  'monitors',
  'adjustments',
  'data',
  'try',
  'report',
] as const;
const FILTER_KEYS = ['monitor', 'q', 'field', 'value'] as const satisfies (keyof Filter)[];
const TEXT_KEYS = [...FILTER_KEYS, 'by', 'monitors', 'edit', 'story', 'incident'] as const;

export const MEASURES = {
  share: { label: 'Shares', title: 'Share of scored posts, by leading emotion' },
  count: { label: 'Counts', title: 'Posts, by leading emotion' },
  intensity: { label: 'Intensity', title: 'Mean intensity, over all scored posts' },
  vad: { label: 'VAD', title: 'Mean valence, arousal and dominance' },
};
export const NO_FILTER: Filter = recordOf(FILTER_KEYS, () => undefined);
export const UNSCORED_STATUSES = ['unsupported-language', 'empty'] as const satisfies ScoreStatus[];

export type Page = (typeof PAGES)[number];
export type UnscoredStatus = (typeof UNSCORED_STATUSES)[number];

/** Every post is in exactly one: its leading emotion, or the reason why it has none. */
export type Category = Emotion | UnscoredStatus;

/** Everything that a reload or a shared link keeps. */
export interface View extends Filter {
  page: Page;
  range?: Range;
  step?: Step;
  measure: keyof typeof MEASURES;
  category?: Category;
  /** The part of the range whose posts are listed or explained. */
  selection?: Span;
  /** The field whose values are compared; without one, the `monitors` with these ids are. */
  by?: string;
  monitors?: string;
  /** The id of the monitor in the editor, or `new`. */
  edit?: string;
  /** The id of the story that is open in triage. */
  story?: string;
  /** The id of the incident that is open. */
  incident?: string;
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
    ...recordOf(TEXT_KEYS, (name) => params.get(name) ?? undefined),
    page: oneOf('page', PAGES) ?? 'overview',
    range: parseSpan(params.get('from'), params.get('to')) ?? oneOf('range', keysOf(PRESETS)),
    step: oneOf('step', keysOf(STEP_SIZES)),
    measure: oneOf('measure', keysOf(MEASURES)) ?? 'share',
    category: oneOf<Category>('show', [...EMOTIONS, ...UNSCORED_STATUSES]),
    selection: parseSpan(params.get('postsFrom'), params.get('postsTo')),
  };
}

export function formatView({ page, range, step, measure, category, selection, ...texts }: View): string {
  return searchOf({
    page: page === 'overview' ? undefined : page,
    ...texts,
    ...(typeof range === 'string' ? { range } : range),
    step,
    measure: measure === 'share' ? undefined : measure,
    show: category,
    postsFrom: selection?.from,
    postsTo: selection?.to,
  });
}

/** The change to another range. A step or selection made for another range would not fit it. */
export function showing(range: Range | undefined): Partial<View> {
  return { range, step: undefined, selection: undefined };
}

export function filterOf(view: View): Filter {
  return recordOf(FILTER_KEYS, (name) => view[name]);
}

export function isFiltered(filter: Filter): boolean {
  return FILTER_KEYS.some((name) => filter[name] !== undefined);
}
