import type { Alerts } from '#contracts/incidents';
import type { ReactNode } from 'react';
import { useResource, useThrottled } from '../api/use-resource.js';
import type { PageProps } from '../shell/pages.js';
import { countOf, formatSpan } from '../ui/format.js';
import { Card, Empty, Failure, Notice, PageHeading, Pending } from '../ui/panels.js';
import { ViewLink } from '../view/navigation.js';
import { IncidentView } from './incident-view.js';
import { AnswerButtons, IncidentLink, StatusBadge } from './parts.js';
import { useIncidents } from './use-incidents.js';
import { historyOf, LearningBadge, SENSITIVITIES, WatchView } from './watch-view.js';

const ALERTS_REFRESH_MS = 10_000;

function IncidentList(): ReactNode {
  const { result, error } = useIncidents();
  if (!result) return <Pending label="Loading the incidents" error={error} />;
  return (
    <section className="card" aria-label="Incidents">
      {result.incidents.length === 0 && (
        <Empty title="No incidents">
          <p>One is raised when volume or an emotion leaves its usual range, or when a source falls silent.</p>
        </Empty>
      )}
      <ul className="items incidents">
        {result.incidents.map((incident) => (
          <li key={incident.id}>
            <div>
              <IncidentLink incident={incident} /> <span className="hint">{formatSpan(incident)}</span>
              <p>{incident.summary}</p>
            </div>
            <StatusBadge incident={incident} />
            <AnswerButtons incident={incident} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function WatchList({ watches, destinations }: Alerts): ReactNode {
  const names = destinations.map(({ name }) => name).join(', ');
  const hint = names
    ? `Notices also go to: ${names}`
    : 'No Slack channel or webhook is set up, so incidents show only here';
  return (
    <Card title="What is watched" hint={hint}>
      <ul className="items incidents">
        {watches.map(({ id, name, sensitivity, thresholds, learning }) => (
          <li key={id}>
            <div>
              <strong>{name}</strong>
              <p className="hint">
                Sensitivity: {SENSITIVITIES[sensitivity].label} ·{' '}
                {thresholds.length > 0 && `${countOf(thresholds.length, 'fixed threshold')} · `}
                {historyOf(learning)}
              </p>
            </div>
            <LearningBadge {...learning} />
            <ViewLink className="button" aria-label={`Tune and backtest ${name}`} to={{ edit: id }}>
              Tune and backtest
            </ViewLink>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function IncidentsPage({ view, live }: PageProps): ReactNode {
  const { result: alerts, error } = useResource<Alerts>(
    '/alerts',
    {},
    useThrottled(live.status?.time, ALERTS_REFRESH_MS),
  );
  const tuned = alerts?.watches.find(({ id }) => id === view.edit);
  return (
    <div className="narrow-page">
      {alerts?.destinations.map(
        ({ name, fault }) =>
          fault && (
            <Notice key={name} tone="warning">
              <strong>{name} is not getting its notices.</strong> {fault}.
            </Notice>
          ),
      )}
      {view.incident ? (
        <IncidentView key={view.incident} id={view.incident} />
      ) : tuned ? (
        <WatchView key={tuned.id} watch={tuned} />
      ) : (
        <>
          <PageHeading title="Incidents" hint="Departures from each monitor’s own baseline" />
          <IncidentList />
          <Failure message={error} />
          {alerts && <WatchList {...alerts} />}
        </>
      )}
    </div>
  );
}
