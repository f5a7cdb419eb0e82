import type { ReactNode } from 'react';
import { meanIn, type Column, type Layout } from './layout.js';

/** Something that happened at a moment, such as an analyst's note. Charts flag it by its label. */
export interface ChartMark {
  time: string;
  label: string;
  text: string;
  urgent?: boolean;
}

const middleOf = ({ left, right }: Column): number => Math.round((left + right) / 2);

/** A line joins only neighbouring steps that both have enough posts; the other means are loose, pale dots. */
export function Lines({ layout: { columns, lines, y } }: { layout: Layout }): ReactNode {
  return lines.map((line) => {
    const place = (column: Column): string => `${middleOf(column)} ${y(meanIn(column.point, line)!)}`;
    const joined = columns.map((column, index) =>
      column.thin ? '' : `${columns[index - 1]?.thin === false ? 'L' : 'M'}${place(column)}h0`,
    );
    const loose = columns.filter(({ thin, point }) => thin && point.scored).map((column) => `M${place(column)}h0`);
    return (
      <g key={line} className={`line is-${line}`}>
        <path className="loose pale" d={loose.join('')} />
        <path d={joined.join('')} />
      </g>
    );
  });
}

export function Whiskers({ layout: { columns, y } }: { layout: Layout }): ReactNode {
  const strokes = columns.map((column) =>
    column.interval ? `M${middleOf(column) - 0.5} ${y(column.interval.low)}V${y(column.interval.high)}` : '',
  );
  return <path className={columns.length > 100 ? 'whiskers crowded' : 'whiskers'} d={strokes.join('')} />;
}

export function Flags({ layout: { x, rows }, marks }: { layout: Layout; marks: ChartMark[] }): ReactNode {
  return marks.map(({ time, label, urgent }) => (
    <g
      key={label}
      className={urgent ? 'flag urgent' : 'flag'}
      transform={`translate(${Math.round(x(new Date(time)))} ${rows.top - 11})`}
    >
      <line y2={rows.volumeEnd - rows.top + 11} />
      <circle r="8" />
      <text dy="0.35em">{label}</text>
    </g>
  ));
}
