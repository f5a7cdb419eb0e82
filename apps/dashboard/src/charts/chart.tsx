import type { Outage } from '#contracts/sources';
import { useMemo, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { formatSpan } from '../ui/format.js';
import { useWidth } from '../ui/use-width.js';
import { navigate } from '../view/navigation.js';
import { spanOver, type Span } from '../view/range.js';
import type { Category, View } from '../view/view.js';
import './charts.css';
import { Drawing } from './drawing.js';
import type { Point } from './figures.js';
import { categoryAt, indexAt, layOut, type Rows } from './layout.js';
import { Flags, type ChartMark } from './overlays.js';
import { StepDetails } from './step-details.js';

/** A pointer that moves less than this has clicked, not dragged. */
const DRAG_PIXELS = 6;
/** A chart that ends this near the present has a last step that is still filling. */
const STILL_OPEN_MS = 30_000;
const KEYS = 'Arrow keys move between steps, Shift with them marks several, and Enter chooses.';

interface Cursor {
  index: number;
  /** The other end of the steps that are marked. */
  anchor?: number;
  category?: Category;
}

interface Props {
  label: string;
  points: Point[];
  /** For charts that share their axes: the points of them all. */
  scaleTo?: Point[];
  outages: Outage[];
  marks: ChartMark[];
  span: Span;
  view: View;
  rows: Rows;
  onPick: (step: Span, category: Category | undefined) => void;
  /** What a drag does, as the words before the span that it marks. */
  dragging: string;
  onDrag: (marked: Span) => void;
}

export function Chart(props: Props): ReactNode {
  const [ref, width] = useWidth();
  return (
    <div className="chart timeline" style={{ height: props.rows.height }} ref={ref}>
      {width > 0 && <SizedChart {...props} width={width} />}
    </div>
  );
}

function SizedChart(props: Props & { width: number }): ReactNode {
  const {
    label,
    points,
    scaleTo = points,
    outages,
    marks,
    view,
    rows,
    width,
    span: { from, to },
  } = props;
  const { measure, category, selection } = view;
  const layout = useMemo(
    () => layOut(points, { span: { from, to }, width, rows, scaleTo }, { measure, category }),
    [points, from, to, width, rows, scaleTo, measure, category],
  );
  const unfinished = Date.parse(to) > Date.now() - STILL_OPEN_MS;
  const [cursor, setCursor] = useState<Cursor>();
  const [pressedAt, setPressedAt] = useState<number>();
  const column = cursor && layout.columns[cursor.index];

  function markedBy({ index, anchor = index }: Cursor): Span | undefined {
    return spanOver(points.slice(Math.min(index, anchor), Math.max(index, anchor) + 1));
  }

  function commit(chosen: Cursor): void {
    const marked = markedBy(chosen);
    if (!marked) return;
    if (chosen.anchor === undefined) return props.onPick(marked, chosen.category ?? category);
    setCursor(undefined);
    props.onDrag(marked);
  }

  function pixelOf({ clientX, clientY, currentTarget }: PointerEvent): [x: number, y: number] {
    const { left, top } = currentTarget.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function cursorAt(event: PointerEvent): Cursor {
    const [pixelX, pixelY] = pixelOf(event);
    const index = indexAt(layout, pixelX);
    if (pressedAt !== undefined && Math.abs(pixelX - pressedAt) > DRAG_PIXELS)
      return { index, anchor: indexAt(layout, pressedAt) };
    return { index, category: categoryAt(layout, layout.columns[index]!, pixelY) };
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setPressedAt(pixelOf(event)[0]);
    setCursor(cursorAt(event));
  }

  function onPointerUp(event: PointerEvent): void {
    if (pressedAt !== undefined) commit(cursorAt(event));
    setPressedAt(undefined);
  }

  function leave(): void {
    setCursor(undefined);
    setPressedAt(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const last = points.length - 1;
    const at = cursor?.index ?? last;
    const target = { ArrowLeft: cursor ? at - 1 : last, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (target !== undefined) {
      setCursor({
        index: Math.max(0, Math.min(last, target)),
        anchor: event.shiftKey ? (cursor?.anchor ?? at) : undefined,
      });
    } else if (event.key === 'Enter' && cursor) {
      commit(cursor);
    } else if (event.key === 'Escape') {
      leave();
      navigate({ selection: undefined });
    } else return;
    event.preventDefault();
  }

  function band(className: string, marked: Span | undefined): ReactNode {
    if (!marked) return null;
    const [left, right] = [layout.x(new Date(marked.from)), layout.x(new Date(marked.to))];
    if (left === right) return null;
    return (
      <rect
        className={className}
        x={left - 1}
        width={right - left + 1}
        y={rows.top - 3}
        height={rows.volumeEnd - rows.top + 5}
        rx="2"
      />
    );
  }

  return (
    <>
      <svg
        width={width}
        height={rows.height}
        role="application"
        aria-label={`${label}. ${KEYS}`}
        tabIndex={0}
        onPointerDown={onPointerDown}
        onPointerMove={(event) => setCursor(cursorAt(event))}
        onPointerUp={onPointerUp}
        onPointerLeave={(event) => event.pointerType === 'mouse' && leave()}
        onPointerCancel={leave}
        onBlur={leave}
        onKeyDown={onKeyDown}
      >
        <Drawing layout={layout} outages={outages} measure={measure} category={category} unfinished={unfinished} />
        <Flags layout={layout} marks={marks} />
        {band('cursor', cursor && markedBy(cursor))}
        {band('selection', selection)}
      </svg>
      <div aria-live="polite">
        {column && (
          <div
            className="tooltip"
            style={column.left < width / 2 ? { left: column.right + 10 } : { right: width - column.left + 10 }}
          >
            {cursor.anchor === undefined ? (
              <StepDetails
                point={column.point}
                lines={layout.lines}
                marks={marks}
                outages={outages}
                highlighted={cursor.category ?? category}
                unfinished={unfinished && cursor.index === points.length - 1}
              />
            ) : (
              <strong>
                {props.dragging} {formatSpan(markedBy(cursor)!)}
              </strong>
            )}
          </div>
        )}
      </div>
    </>
  );
}
