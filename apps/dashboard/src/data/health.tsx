import type { SourceReport } from '#contracts/sources';
import type { ReactNode } from 'react';
import type { Live } from '../api/use-live.js';
import { capitalised, formatCount, formatDuration } from '../ui/format.js';
import { Card, Empty, Facts } from '../ui/panels.js';
import './data.css';

export const SOURCE_TONES: Record<SourceReport['state'], 'good' | 'idle' | 'warning' | 'danger'> = {
  live: 'good',
  connecting: 'idle',
  finished: 'idle',
  stalled: 'warning',
  retrying: 'warning',
  stopped: 'warning',
  failed: 'danger',
};

function Source({ source, now }: { source: SourceReport; now: string }): ReactNode {
  const { name, state, detail, lastEventAt, lagMs } = source;
  const quietMs = lastEventAt ? Date.parse(now) - Date.parse(lastEventAt) : undefined;
  return (
    <li>
      <strong>{name}</strong>
      <span className={`badge ${SOURCE_TONES[state]}`}>{capitalised(state)}</span>
      <p className="hint">
        {quietMs === undefined
          ? 'No event yet'
          : `Last event ${quietMs < 2000 ? 'just now' : `${formatDuration(quietMs)} ago`}`}
        {lagMs !== null && ` · lag ${formatDuration(lagMs)}`}
      </p>
      {detail && <p className="hint">{detail}</p>}
    </li>
  );
}

export function Health({ live: { status, connection } }: { live: Live }): ReactNode {
  return (
    <Card title="Sources and pipeline" hint="As they are now" className="health">
      {!status || connection === 'lost' ? (
        <Empty title="Unknown until the server answers" />
      ) : (
        <>
          <Facts
            facts={{
              Backlog: status.backlog === null ? 'Unknown' : formatCount(status.backlog),
              'Delay to store': status.delayMs === null ? '–' : formatDuration(status.delayMs),
              Rejected: formatCount(status.deadLetters),
            }}
          />
          <ul className="sources">
            {status.sources.map((source) => (
              <Source key={source.name} source={source} now={status.time} />
            ))}
            {!status.sources.length && (
              <li className="hint">No live source. Posts come only from uploads, imports and the API.</li>
            )}
          </ul>
        </>
      )}
    </Card>
  );
}
