import type { ReactNode } from 'react';
import type { PageProps } from '../shell/pages.js';
import { countOf } from '../ui/format.js';
import { Notice } from '../ui/panels.js';
import { ViewLink } from '../view/navigation.js';
import { IncidentLink } from './parts.js';
import { useIncidentPushes, useIncidents } from './use-incidents.js';

const MOST_SHOWN = 3;

/** Stands above every other page until somebody has acknowledged each open incident. */
export function Alarm({ live, view }: Pick<PageProps, 'live' | 'view'>): ReactNode {
  useIncidentPushes(live);
  const open = useIncidents().result?.incidents.filter(({ status }) => status === 'open') ?? [];
  const isListed = view.page === 'incidents' && !view.incident && !view.edit;
  const others = open.filter(({ id }) => view.page !== 'incidents' || id !== view.incident);
  if (isListed || others.length === 0) return null;
  return (
    <div className="stack no-print">
      {others.slice(0, MOST_SHOWN).map((incident) => (
        <Notice key={`${incident.id} ${incident.level}`} tone="danger">
          <IncidentLink incident={incident} /> {incident.summary}
        </Notice>
      ))}
      {others.length > MOST_SHOWN && (
        <ViewLink to={{ page: 'incidents', incident: undefined, edit: undefined }}>
          All {countOf(open.length, 'open incident')}
        </ViewLink>
      )}
    </div>
  );
}
