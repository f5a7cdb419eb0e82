import type { Incident } from '#contracts/incidents';
import type { ReactNode } from 'react';
import { attempt } from '../api/changes.js';
import { useSaved } from '../api/saved.js';
import { capitalised } from '../ui/format.js';
import { ViewLink } from '../view/navigation.js';
import type { Span } from '../view/range.js';
import { NO_FILTER, showing, type View } from '../view/view.js';
import './incidents.css';
import { answer } from './use-incidents.js';

export const TONES = { open: 'danger', acknowledged: 'warning', resolved: 'idle' } as const;

/** The overview of exactly an incident's posts. */
export function windowOf({ from, to, emotion }: Span & Pick<Incident, 'emotion'>, monitor?: string): Partial<View> {
  const leaving = { incident: undefined, edit: undefined };
  return { ...NO_FILTER, ...leaving, ...showing({ from, to }), page: 'overview', monitor, category: emotion };
}

export function IncidentLink({ incident: { id, title } }: { incident: Incident }): ReactNode {
  return (
    <ViewLink to={{ page: 'incidents', incident: id, edit: undefined }}>
      <strong>{title}</strong>
    </ViewLink>
  );
}

export function StatusBadge({ incident: { status, level } }: { incident: Incident }): ReactNode {
  return (
    <span className={`badge ${TONES[status]}`}>
      {capitalised(status)}
      {level > 1 && ', escalated'}
    </span>
  );
}

export function AnswerButtons({ incident }: { incident: Incident }): ReactNode {
  if (!useSaved().canWrite || incident.status === 'resolved') return null;
  return (
    <>
      {incident.status === 'open' && (
        <button className="button primary" onClick={() => attempt(answer(incident, 'acknowledge'))}>
          Acknowledge
        </button>
      )}
      <button className="button" onClick={() => attempt(answer(incident, 'resolve'))}>
        Resolve
      </button>
    </>
  );
}
