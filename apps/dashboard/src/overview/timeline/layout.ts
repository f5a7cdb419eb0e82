import { scaleLinear, scaleTime, type ScaleLinear, type ScaleTime } from 'd3-scale';
import { EMOTION_ORDER } from '../../ui/categories.js';
import type { Span } from '../../view/range.js';
import type { Category, View } from '../../view/view.js';
import { countIn, isEmotion, isFew, shareIn, type Point } from '../figures.js';

/** Rows of the drawing, in pixels from its top. */
export const ROWS = { top: 10, emotionsEnd: 210, volumeTop: 246, volumeEnd: 302, height: 324 };
export const LEFT = 40;

/** A part of a column, in the units of its axis. */
export interface Segment {
  category: Category;
  low: number;
  high: number;
}

export interface Column {
  point: Point;
  left: number;
  right: number;
  segments: Segment[];
  /** Its shares rest on a handful of posts. */
  thin: boolean;
}

export interface Layout {
  columns: Column[];
  x: ScaleTime<number, number>;
  y: ScaleLinear<number, number>;
  volumeY: ScaleLinear<number, number>;
}

type Options = Pick<View, 'measure' | 'category'>;

function stack(point: Point, { measure, category }: Options): Segment[] {
  const valueIn = measure === 'share' ? shareIn : countIn;
  let high = 0;
  return (category ? [category] : EMOTION_ORDER)
    .filter((each) => countIn(point, each) > 0)
    .map((each) => ({ category: each, low: high, high: (high += valueIn(point, each)) }));
}

export function layOut(points: Point[], span: Span, width: number, options: Options): Layout {
  const x = scaleTime([new Date(span.from), new Date(span.to)], [LEFT, width]).clamp(true);
  const isShare = options.measure === 'share';
  const columns = points.map((point) => ({
    point,
    left: x(new Date(point.from)),
    right: x(new Date(point.to)),
    segments: stack(point, options),
    thin: isShare && isFew(point),
  }));
  const highest = Math.max(isShare ? 0.04 : 4, ...columns.map(({ segments }) => segments.at(-1)?.high ?? 0));
  return {
    columns,
    x,
    // Sums of shares can pass 1 by a rounding error, which would add a tick above 100%.
    y: scaleLinear([0, isShare ? Math.min(highest, 1) : highest], [ROWS.emotionsEnd, ROWS.top]).nice(4),
    volumeY: scaleLinear(
      [0, Math.max(2, ...points.map(({ posts }) => posts))],
      [ROWS.volumeEnd, ROWS.volumeTop],
    ).nice(),
  };
}

/** Why a column has nothing to say about emotions, if so. */
export function gapOf({ point }: Column, category: Category | undefined): 'no-posts' | 'unscored' | undefined {
  if (!point.posts) return 'no-posts';
  return point.scored || (category && !isEmotion(category)) ? undefined : 'unscored';
}

export function indexAt({ columns }: Layout, pixelX: number): number {
  const index = columns.findIndex(({ right }) => pixelX < right);
  return index < 0 ? columns.length - 1 : index;
}

export function categoryAt({ y }: Layout, column: Column, pixelY: number): Category | undefined {
  const value = y.invert(pixelY);
  return column.segments.find(({ low, high }) => low <= value && value < high)?.category;
}
