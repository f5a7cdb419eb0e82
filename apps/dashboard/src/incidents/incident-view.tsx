import type { Incident, IncidentDetail, Signal } from '#contracts/incidents';
import type { ReactNode } from 'react';
import { Risers } from '../reasons/risers.js';
import { TypicalPosts } from '../reasons/typical-posts.js';
import { CategoryLabel } from '../ui/categories.js';
import { capitalised, formatCount, formatMoment, formatPercent, formatSpan } from '../ui/format.js';
import { Card, PageHeading, Pending } from '../ui/panels.js';
import { ViewLink } from '../view/navigation.js';
import { HOUR_MS, lengthOf, MINUTE_MS, spanOf, type Span } from '../view/range.js';
import { ContextChart } from './context-chart.js';
import { marksOf } from './marks.js';
import { AnswerButtons, StatusBadge, windowOf } from './parts.js';
import { useIncidentResource } from './use-incidents.js';

/** Enough of the time before to show what is usual. */
function surroundingsOf(span: Span): Span {
  const marginMs = Math.max(2 * lengthOf(span), HOUR_MS);
  const endMs = Math.min(Date.parse(span.to) + marginMs / 2, Math.ceil(Date.now() / MINUTE_MS) * MINUTE_MS);
  return spanOf(Date.parse(span.from) - marginMs, Math.max(endMs, Date.parse(span.to)));
}

function SignalCells({ signal }: { signal: Signal }): ReactNode {
  const { measure, observed, expected, scored, authors, fixed } = signal;
  const figure = (posts: number): ReactNode => (
    <>
      {formatCount(posts < 10 ? Math.round(posts * 10) / 10 : Math.round(posts))}
      {measure !== 'posts' && <small> {formatPercent(posts / scored)}</small>}
    </>
  );
  return (
    <>
      <td>
        {measure === 'posts' ? 'Volume' : <CategoryLabel category={measure} />}{' '}
        {fixed && <small>fixed threshold</small>}
      </td>
      <td className="number">{figure(observed)}</td>
      <td className="number">{expected === null ? '–' : figure(expected)}</td>
      <td className="number">{formatCount(authors)}</td>
      <td className="number hint">{formatSpan(signal)}</td>
    </>
  );
}

function History({ incident: { history, kind } }: { incident: Incident }): ReactNode {
  return (
    <div className="history">
      <table className="wide">
        {kind === 'monitor' && (
          <thead>
            <tr>
              <td colSpan={2} />
              <th className="number">Observed</th>
              <th className="number">Expected</th>
              <th className="number">Authors</th>
              <th className="number">Window</th>
            </tr>
          </thead>
        )}
        {history.map(({ type, at, signals }) => (
          <tbody key={type + at}>
            {(signals.length > 0 ? signals : [undefined]).map((signal, index) => (
              <tr key={index}>
                {index === 0 && (
                  <th scope="rowgroup" rowSpan={signals.length || 1}>
                    {capitalised(type)} <span className="hint">{formatMoment(at)}</span>
                  </th>
                )}
                {signal ? <SignalCells signal={signal} /> : <td colSpan={5} />}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}

function Why({
  incident,
  reasons,
}: {
  incident: Incident;
  reasons: NonNullable<IncidentDetail['reasons']>;
}): ReactNode {
  const { monitor } = incident;
  const { emotion } = reasons;
  return (
    <div className="columns">
      <Risers
        reasons={reasons}
        monitor={monitor}
        postsOf={({ q }) => ({ ...windowOf({ ...incident, emotion }, monitor), q })}
      />
      <div className="reasons-column">
        <TypicalPosts reasons={reasons} />
      </div>
    </div>
  );
}

export function IncidentView({ id }: { id: string }): ReactNode {
  const { result: incident, error } = useIncidentResource<IncidentDetail>(`/${encodeURIComponent(id)}`);
  if (!incident) return <Pending label="Loading the incident" error={error} />;
  const { title, summary, kind, monitor, emotion, reasons } = incident;
  const span = surroundingsOf(incident);
  const lostItsMonitor = kind === 'monitor' && !reasons;
  return (
    <>
      <PageHeading title={title} hint={formatSpan(incident)}>
        <div className="row no-print">
          <StatusBadge incident={incident} />
          <AnswerButtons incident={incident} />
          {!lostItsMonitor && (
            <ViewLink className="button" to={windowOf(incident, monitor)}>
              Open this window
            </ViewLink>
          )}
        </div>
      </PageHeading>
      <Card title="Why it was raised" hint={lostItsMonitor && 'Its monitor has been deleted'}>
        <div className="stack">
          <p className="incident-summary">{summary}</p>
          {!lostItsMonitor && (
            <div>
              <ContextChart span={span} monitor={monitor} emotion={emotion} marks={marksOf([incident], span)} />
            </div>
          )}
          <History incident={incident} />
        </div>
      </Card>
      {reasons && <Why incident={incident} reasons={reasons} />}
    </>
  );
}
