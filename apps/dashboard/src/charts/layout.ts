import { VAD_DIMENSIONS, type BasicEmotion, type VadDimension } from '#contracts/emotions';
import { scaleLinear, scaleTime, type ScaleLinear, type ScaleTime } from 'd3-scale';
import { EMOTION_ORDER } from '../ui/categories.js';
import type { Span } from '../view/range.js';
import type { Category, View } from '../view/view.js';
import { countIn, intervalOf, isEmotion, isFew, shareIn, type Point } from './figures.js';

/** Rows of the drawing, in pixels from its top. */
export const TALL = { top: 18, emotionsEnd: 214, volumeTop: 248, volumeEnd: 302, height: 324 };
export const SHORT: Rows = { top: 18, emotionsEnd: 118, volumeTop: 148, volumeEnd: 176, height: 198 };
export const LEFT = 42;

export type Rows = typeof TALL;
export type Line = BasicEmotion | VadDimension;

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
  /** The 95% interval of the one share that is drawn. */
  interval?: { low: number; high: number };
  /** Its shares or means rest on a handful of posts. */
  thin: boolean;
}

export interface Layout {
  rows: Rows;
  columns: Column[];
  /** The means that are drawn in place of bars. */
  lines: Line[];
  x: ScaleTime<number, number>;
  y: ScaleLinear<number, number>;
  volumeY: ScaleLinear<number, number>;
}

export type Options = Pick<View, 'measure' | 'category'>;

export function linesOf({ measure, category }: Options): Line[] {
  if (measure === 'vad') return [...VAD_DIMENSIONS];
  const all = measure === 'intensity' ? EMOTION_ORDER.filter((emotion) => emotion !== 'neutral') : [];
  const chosen = all.filter((emotion) => emotion === category);
  return chosen.length ? chosen : all;
}

export function meanIn({ intensity, vad }: Point, line: Line): number | undefined {
  return { ...intensity, ...vad }[line];
}

function marksOf(point: Point, { measure, category }: Options): Pick<Column, 'segments' | 'interval'> {
  if (measure !== 'share' && measure !== 'count') return { segments: [] };
  const valueIn = measure === 'share' ? shareIn : countIn;
  let high = 0;
  const segments = (category ? [category] : EMOTION_ORDER)
    .filter((each) => countIn(point, each) > 0)
    .map((each) => ({ category: each, low: high, high: (high += valueIn(point, each)) }));
  const hasInterval = measure === 'share' && category && isEmotion(category) && !isFew(point);
  return { segments, interval: hasInterval ? intervalOf(point, category) : undefined };
}

function domainOf(points: Point[], options: Options): [number, number] {
  const lines = linesOf(options);
  const reachOf = (point: Point): number => {
    const { segments, interval } = marksOf(point, options);
    return Math.max(
      interval?.high ?? segments.at(-1)?.high ?? 0,
      ...lines.map((line) => Math.abs(meanIn(point, line) ?? 0)),
    );
  };
  const reach = points.reduce((most, point) => Math.max(most, reachOf(point)), 0);
  if (options.measure === 'count') return [0, Math.max(4, reach)];
  // Sums of shares can pass 1 by a rounding error, which would add a tick above 100%.
  const top = Math.min(1, Math.max(0.1, reach));
  return [options.measure === 'vad' ? -top : 0, top];
}

interface Frame {
  span: Span;
  width: number;
  rows: Rows;
  /** The points that the axes must hold: those of every chart that stands beside this one. */
  scaleTo: Point[];
}

export function layOut(points: Point[], { span, width, rows, scaleTo }: Frame, options: Options): Layout {
  const x = scaleTime([new Date(span.from), new Date(span.to)], [LEFT, width]).clamp(true);
  const mostPosts = scaleTo.reduce((most, { posts }) => Math.max(most, posts), 2);
  return {
    rows,
    x,
    y: scaleLinear(domainOf(scaleTo, options), [rows.emotionsEnd, rows.top]).nice(4),
    volumeY: scaleLinear([0, mostPosts], [rows.volumeEnd, rows.volumeTop]).nice(),
    lines: linesOf(options),
    columns: points.map((point) => ({
      point,
      left: x(new Date(point.from)),
      right: x(new Date(point.to)),
      thin: options.measure !== 'count' && isFew(point),
      ...marksOf(point, options),
    })),
  };
}

/** Why a column has nothing to draw, if so. */
export function gapOf({ point, segments }: Column): 'no-posts' | 'unscored' | undefined {
  if (!point.posts) return 'no-posts';
  return point.scored || segments.length ? undefined : 'unscored';
}

export function indexAt({ columns }: Layout, pixelX: number): number {
  const index = columns.findIndex(({ right }) => pixelX < right);
  return index < 0 ? columns.length - 1 : index;
}

export function categoryAt({ y }: Layout, column: Column, pixelY: number): Category | undefined {
  const value = y.invert(pixelY);
  return column.segments.find(({ low, high }) => low <= value && value < high)?.category;
}
