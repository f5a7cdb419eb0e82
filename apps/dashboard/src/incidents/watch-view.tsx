import { ALL_POSTS_ID } from '#contracts/alert-terms';
import type { AlertRules, Backtest, Learning, Watched } from '#contracts/incidents';
import { useState, type ReactNode } from 'react';
import { attempt, changed } from '../api/changes.js';
import { request } from '../api/http.js';
import { useSaved } from '../api/saved.js';
import { useResource } from '../api/use-resource.js';
import { countOf, formatDuration, formatMoment, formatSpan } from '../ui/format.js';
import { Card, Empty, Notice, PageHeading, Pending } from '../ui/panels.js';
import { Segmented } from '../ui/segmented.js';
import { ViewLink } from '../view/navigation.js';
import { HOUR_MS } from '../view/range.js';
import { ContextChart } from './context-chart.js';
import { MarkLabel, marksOf } from './marks.js';
import { windowOf } from './parts.js';
import { Thresholds } from './thresholds.js';

export const SENSITIVITIES = {
  off: { label: 'Off', title: 'Only fixed thresholds' },
  low: { label: 'Low', title: 'Only the clearest events' },
  normal: { label: 'Normal', title: 'Under one false incident a week, in simulation' },
  high: { label: 'High', title: 'Sooner and smaller events, and more false incidents' },
};

const STAGES = {
  starting: {
    label: 'Too little history',
    tone: 'warning',
    means: 'Until it has seen a whole hour and 30 posts, only fixed thresholds raise incidents.',
  },
  'learning-day': {
    label: 'Learning the day',
    tone: 'info',
    means: 'A change of mood is raised already, but volume must rise far before it counts.',
  },
  'learning-week': {
    label: 'Learning the week',
    tone: 'info',
    means: 'It knows the daily rhythm. Its margins narrow over the first two weeks.',
  },
  ready: { label: 'Watching', tone: 'good', means: undefined },
};

export function LearningBadge({ stage }: Learning): ReactNode {
  const { label, tone, means } = STAGES[stage];
  return (
    <span className={`badge ${tone}`} title={means}>
      {label}
    </span>
  );
}

export const historyOf = ({ hours, posts }: Learning): string =>
  hours ? `Learnt from ${countOf(posts, 'post')} in ${formatDuration(hours * HOUR_MS)}` : 'Nothing learnt yet';

function Outcome({ backtest: { from, to, incidents }, monitor }: { backtest: Backtest; monitor?: string }): ReactNode {
  if (!from || !to) return <Empty title="No stored posts to try it on" />;
  const marks = marksOf(incidents, { from, to });
  return (
    <>
      <p className="incident-summary">
        It would have raised {countOf(incidents.length, 'incident')}.{' '}
        <span className="hint">{formatSpan({ from, to })}</span>
      </p>
      <ContextChart span={{ from, to }} monitor={monitor} marks={marks} />
      <ul className="items" aria-label="Would have been raised">
        {marks.map((mark) => (
          <li key={mark.label}>
            <div>
              <MarkLabel {...mark} />{' '}
              <ViewLink to={{ ...windowOf(mark, monitor), page: 'reasons' }}>
                <strong>{mark.title}</strong>
              </ViewLink>
              <p>{mark.summary}</p>
            </div>
            <span className="hint">{formatMoment(mark.history[0]!.at)}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

/** Tries a sensitivity on stored history before it is put to use. */
export function WatchView({ watch }: { watch: Watched }): ReactNode {
  const { id, name, thresholds, learning } = watch;
  const monitor = id === ALL_POSTS_ID ? undefined : id;
  const [sensitivity, setSensitivity] = useState(watch.sensitivity);
  const { result, error, busy } = useResource<Backtest>('/incidents/backtest', { monitor, sensitivity });
  const { label, means } = STAGES[learning.stage];

  async function save(change: Partial<AlertRules>): Promise<void> {
    const json = { sensitivity: watch.sensitivity, thresholds, ...change };
    await request(`/alerts/${encodeURIComponent(id)}`, { method: 'PUT', json });
    changed({ message: `Saved the alerts of “${name}”.` });
  }

  const actions = (
    <>
      <Segmented label="Sensitivity" options={SENSITIVITIES} value={sensitivity} onChange={setSensitivity} />
      {useSaved().canWrite && (
        <button
          className="button primary"
          disabled={sensitivity === watch.sensitivity}
          onClick={() => attempt(save({ sensitivity }))}
        >
          {sensitivity === watch.sensitivity ? 'In use' : 'Use this'}
        </button>
      )}
    </>
  );
  return (
    <>
      <PageHeading title={`Alerts for ${name}`} hint={historyOf(learning)} />
      {means && (
        <Notice tone="info">
          <strong>{label}.</strong> {means}
        </Notice>
      )}
      <Card
        title="Sensitivity and backtest"
        className="backtest"
        hint={SENSITIVITIES[sensitivity].title}
        actions={actions}
      >
        <div aria-busy={busy}>
          {result ? (
            <Outcome backtest={result} monitor={monitor} />
          ) : (
            <Pending label="Replaying history" error={error} />
          )}
        </div>
      </Card>
      <Thresholds thresholds={thresholds} onChange={(next) => save({ thresholds: next })} />
    </>
  );
}
