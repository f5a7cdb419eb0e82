import type { ReactNode } from 'react';
import type { Live } from '../api/use-live.js';
import { SOURCE_TONES } from '../data/health.js';
import { countOf, formatDuration, formatMoment } from '../ui/format.js';
import { Notice } from '../ui/panels.js';

const NOTABLE_DELAY_MS = 10_000;
const NOTABLE_BACKLOG = 50_000;

/** Everything that makes the figures less complete than they look. */
export function Warnings({ live: { status, connection } }: { live: Live }): ReactNode {
  if (connection === 'lost') {
    return (
      <Notice tone="danger">
        <strong>Connection lost.</strong>{' '}
        {status && `Nothing here has been updated since ${formatMoment(status.time)}. `}Reconnecting…
      </Notice>
    );
  }
  if (!status) return null;
  const { backlog, delayMs, diskFull, sources } = status;
  return (
    <>
      {diskFull && (
        <Notice tone="danger">
          <strong>The server’s disk is full.</strong> New posts and uploads are refused, so the latest figures are
          incomplete. What is stored is safe, and posts are taken again as soon as there is room.
        </Notice>
      )}
      {sources.map(({ name, state, detail }) => {
        const tone = SOURCE_TONES[state];
        return (
          (tone === 'warning' || tone === 'danger') && (
            <Notice key={name} tone={tone}>
              <strong>
                {name}: {state}.
              </strong>{' '}
              The latest figures lack what it would have brought. {detail}
            </Notice>
          )
        );
      })}
      {backlog === null && (
        <Notice tone="danger">
          <strong>The broker does not answer.</strong> New posts may not be arriving.
        </Notice>
      )}
      {backlog !== null && (backlog >= NOTABLE_BACKLOG || (backlog > 0 && (delayMs ?? 0) >= NOTABLE_DELAY_MS)) && (
        <Notice tone="warning">
          <strong>The figures are behind{delayMs !== null && ` by ${formatDuration(delayMs)}`}.</strong> Still to be
          stored: {countOf(backlog, 'record')}.
        </Notice>
      )}
    </>
  );
}
