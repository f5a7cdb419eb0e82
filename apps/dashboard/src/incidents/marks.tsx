import type { Incident } from '#contracts/incidents';
import type { ReactNode } from 'react';
import type { ChartMark } from '../charts/overlays.js';
import { formatMoment } from '../ui/format.js';
import type { Span } from '../view/range.js';
import { IncidentLink, StatusBadge } from './parts.js';
import { useIncidents } from './use-incidents.js';

const LETTERS = 26;

type Marked<Item> = Item & ChartMark;

/** Lettered, since notes are numbered. One that began before the chart is flagged at its edge. */
export function marksOf<Item extends Span & { title: string }>(incidents: Item[], span: Span): Marked<Item>[] {
  return incidents.map((incident, index) => ({
    ...incident,
    time: incident.from > span.from ? incident.from : span.from,
    label: String.fromCharCode(65 + (index % LETTERS)) + (Math.floor(index / LETTERS) || ''),
    text: incident.title,
    urgent: true,
  }));
}

/** A monitor's incidents, or everyone's on a chart of all posts. A source's outage is drawn as a gap already. */
export function useIncidentMarks(span: Span, monitor: string | undefined): Marked<Incident>[] {
  const { result } = useIncidents({ from: span.from, to: span.to, monitor, limit: LETTERS });
  const shown = result?.incidents.filter(({ kind }) => kind === 'monitor') ?? [];
  return marksOf(
    shown.sort((a, b) => a.from.localeCompare(b.from)),
    span,
  );
}

export const MarkLabel = ({ label }: ChartMark): ReactNode => <span className="note-label urgent">{label}</span>;

export function IncidentMarkList({ marks }: { marks: Marked<Incident>[] }): ReactNode {
  return (
    marks.length > 0 && (
      <ul className="notes" aria-label="Incidents">
        {marks.map((mark) => (
          <li key={mark.id}>
            <MarkLabel {...mark} />
            <p>
              <span className="hint">{formatMoment(mark.from)}</span> <IncidentLink incident={mark} />{' '}
              <StatusBadge incident={mark} />
            </p>
          </li>
        ))}
      </ul>
    )
  );
}
