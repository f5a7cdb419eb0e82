import type { Outage } from '#contracts/sources';
import { memo, type ReactNode } from 'react';
import { EMOTION_ORDER } from '../ui/categories.js';
import { formatCompact, formatPercent, formatScore, formatSigned, tickFormatter } from '../ui/format.js';
import type { View } from '../view/view.js';
import { gapOf, LEFT, type Column, type Layout } from './layout.js';
import { Lines, Whiskers } from './overlays.js';

const TICK_SPACING = 110;
const AXIS_FORMATS = { share: formatPercent, count: formatCompact, intensity: formatScore, vad: formatSigned };

function box(left: number, right: number, top: number, bottom: number): string {
  return `M${left} ${top}H${right}V${bottom}H${left}z`;
}

function bar({ left, right }: Column, top: number, bottom: number, thin = false): string {
  const [start, end] = [Math.round(left), Math.round(right)];
  const width = end - start;
  // Between narrow bars, gaps would make stripes.
  const gap = right - left < 6 ? 0 : Math.min(6, Math.ceil((right - left) / 12));
  const drawn = Math.max(1, thin ? Math.min(8, Math.round(width * 0.35)) : width - gap);
  const inset = Math.floor((width - drawn) / 2);
  return top < bottom ? box(start + inset, start + inset + drawn, top, bottom) : '';
}

function Patterns(): ReactNode {
  return (
    <defs>
      <pattern id="no-posts" width="6" height="6" patternUnits="userSpaceOnUse">
        <circle cx="3" cy="3" r="0.8" />
      </pattern>
      {['unscored', 'outage'].map((id, index) => (
        <pattern
          key={id}
          id={id}
          width="5"
          height="5"
          patternUnits="userSpaceOnUse"
          patternTransform={`rotate(${45 - 90 * index})`}
        >
          <rect width="1.5" height="5" />
        </pattern>
      ))}
    </defs>
  );
}

function GridLine({ y, right, label }: { y: number; right: number; label: string }): ReactNode {
  return (
    <g transform={`translate(0 ${Math.round(y) + 0.5})`}>
      <line x1={LEFT} x2={right} />
      <text x={LEFT - 7} dy="0.32em" textAnchor="end">
        {label}
      </text>
    </g>
  );
}

function Axes({ layout: { x, y, volumeY, rows }, measure }: Pick<Props, 'layout' | 'measure'>): ReactNode {
  const right = x.range()[1]!;
  const ticks = x.ticks(Math.max(2, (right - LEFT) / TICK_SPACING));
  const formatTick = tickFormatter(ticks);
  return (
    <g className="axes">
      {y.ticks((rows.emotionsEnd - rows.top) / 50).map((value) => (
        <GridLine key={value} y={y(value)} right={right} label={AXIS_FORMATS[measure](value)} />
      ))}
      {volumeY.domain().map((value) => (
        <GridLine key={`volume ${value}`} y={volumeY(value)} right={right} label={formatCompact(value)} />
      ))}
      <text className="axis-title" x={LEFT} y={rows.volumeTop - 9}>
        Volume
      </text>
      {ticks.map((tick) => (
        <g key={tick.getTime()} transform={`translate(${Math.round(x(tick)) - 0.5} ${rows.volumeEnd})`}>
          <line y2="5" />
          {x(tick) < right - 28 && (
            <text y="18" textAnchor="middle">
              {formatTick(tick)}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}

interface Props extends Pick<View, 'measure' | 'category'> {
  layout: Layout;
  outages: Outage[];
  /** The last step has not ended, so its low count is no drop. */
  unfinished: boolean;
}

/** One path for each fill, however many steps there are. */
export const Drawing = memo(function Drawing({ layout, outages, measure, category, unfinished }: Props): ReactNode {
  const { columns, x, y, volumeY, rows } = layout;
  const isPale = (column: Column): boolean => unfinished && column === columns.at(-1);
  const gaps = (gap: ReturnType<typeof gapOf>): string =>
    columns
      .filter((column) => gapOf(column) === gap)
      .map(({ left, right }) => box(left, right, rows.top, rows.emotionsEnd))
      .join('');

  const emotionBars = (some: Column[]): ReactNode =>
    (category ? [category] : EMOTION_ORDER).map((each) => {
      const bars = some.map((column) => {
        const segment = column.segments.find((candidate) => candidate.category === each);
        return segment ? bar(column, y(segment.high), y(segment.low), column.thin) : '';
      });
      return <path key={each} className={`bars is-${each}`} d={bars.join('')} />;
    });

  const volumeBars = (some: Column[]): ReactNode => {
    // One post among thousands still shows.
    const top = (count: number): number => Math.min(volumeY(count), rows.volumeEnd - Math.sign(count));
    return (
      <>
        <path className="volume" d={some.map((each) => bar(each, top(each.point.scored), rows.volumeEnd)).join('')} />
        <path
          fill="url(#unscored)"
          d={some.map((each) => bar(each, top(each.point.posts), top(each.point.scored))).join('')}
        />
      </>
    );
  };

  const isWeak = (column: Column): boolean => column.thin || (measure === 'count' && isPale(column));
  return (
    <>
      <Patterns />
      <Axes layout={layout} measure={measure} />
      <path fill="url(#no-posts)" d={gaps('no-posts')} />
      <path fill="url(#unscored)" d={gaps('unscored')} />
      {emotionBars(columns.filter((column) => !isWeak(column)))}
      {volumeBars(columns.filter((column) => !isPale(column)))}
      <g className="pale">
        {emotionBars(columns.filter(isWeak))}
        {volumeBars(columns.filter(isPale))}
      </g>
      <Lines layout={layout} />
      <Whiskers layout={layout} />
      {outages.map(({ source, from, to }) => {
        const left = x(new Date(from));
        const right = Math.max(left + 2, to ? x(new Date(to)) : x.range()[1]!);
        return (
          <g key={source + from} className="outage">
            <path fill="url(#outage)" d={box(left, right, rows.top, rows.volumeEnd)} />
            <path className="cap" d={box(left, right, rows.top - 6, rows.top - 2)} />
          </g>
        );
      })}
    </>
  );
});
