import type { Timeseries } from '#contracts/figures';
import { useMemo, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { formatSpan } from '../../ui/format.js';
import { navigate } from '../../view/navigation.js';
import { spanOver, type Span } from '../../view/range.js';
import { showing, type Category, type View } from '../../view/view.js';
import { Drawing } from './drawing.js';
import { categoryAt, indexAt, layOut, ROWS } from './layout.js';
import { StepDetails } from './step-details.js';

/** A pointer that moves less than this has clicked, not dragged. */
const DRAG_PIXELS = 6;
const KEYS =
  'Arrow keys move between steps, Enter lists the posts of one, and Shift with arrows marks steps to zoom to.';

interface Cursor {
  index: number;
  /** The other end of the steps that are marked for zooming. */
  anchor?: number;
  category?: Category;
}

interface Props {
  timeseries: Timeseries;
  span: Span;
  view: View;
  width: number;
  unfinished: boolean;
}

export function Chart({ timeseries: { points, outages }, span, view, width, unfinished }: Props): ReactNode {
  const { measure, category, selection } = view;
  const layout = useMemo(
    () => layOut(points, span, width, { measure, category }),
    [points, span, width, measure, category],
  );
  const [cursor, setCursor] = useState<Cursor>();
  const [pressedAt, setPressedAt] = useState<number>();
  const column = cursor && layout.columns[cursor.index];

  function markedBy({ index, anchor = index }: Cursor): Span | undefined {
    return spanOver(points.slice(Math.min(index, anchor), Math.max(index, anchor) + 1));
  }

  function commit(chosen: Cursor): void {
    const marked = markedBy(chosen);
    if (chosen.anchor === undefined) return navigate({ selection: marked, category: chosen.category ?? category });
    setCursor(undefined);
    navigate(showing(marked));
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
    const from = cursor?.index ?? last;
    const target = { ArrowLeft: cursor ? from - 1 : last, ArrowRight: from + 1, Home: 0, End: last }[event.key];
    if (target !== undefined) {
      setCursor({
        index: Math.max(0, Math.min(last, target)),
        anchor: event.shiftKey ? (cursor?.anchor ?? from) : undefined,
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
        y={ROWS.top - 3}
        height={ROWS.volumeEnd - ROWS.top + 5}
        rx="2"
      />
    );
  }

  return (
    <>
      <svg
        width={width}
        height={ROWS.height}
        role="application"
        aria-label={`Emotions and volume over time. ${KEYS}`}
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
                outages={outages}
                highlighted={cursor.category ?? category}
                unfinished={unfinished && cursor.index === points.length - 1}
              />
            ) : (
              <strong>Zoom to {formatSpan(markedBy(cursor)!)}</strong>
            )}
          </div>
        )}
      </div>
    </>
  );
}
