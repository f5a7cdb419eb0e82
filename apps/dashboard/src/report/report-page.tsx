import type { Contents } from '#contracts/analysis';
import type { ReactNode } from 'react';
import { holdingIn, queryOf, useSaved } from '../api/saved.js';
import { useResource } from '../api/use-resource.js';
import { Timeline } from '../charts/timeline.js';
import { ComparisonTable } from '../compare/comparison-table.js';
import { compareQuery, useComparison } from '../compare/use-comparison.js';
import { Headline } from '../overview/headline.js';
import { Explanation } from '../reasons/explanation.js';
import { NothingToShow } from '../scope/nothing-to-show.js';
import { shownOf, type Shown } from '../scope/scope.js';
import { usePrevious } from '../scope/use-previous.js';
import { Brand } from '../shell/brand.js';
import type { PageProps } from '../shell/pages.js';
import { formatDateTime, formatSpan, TIME_ZONE } from '../ui/format.js';
import { Card, Failure, Properties } from '../ui/panels.js';
import { ViewLink } from '../view/navigation.js';
import './report.css';

function Report({ shown, view, live }: PageProps & { shown: Shown }): ReactNode {
  const { filter, span, summary } = shown;
  const saved = useSaved();
  const previous = usePrevious(shown);
  const contents = useResource<Contents>('/contents', { ...filter, ...span });
  const comparison = useComparison(shown, compareQuery(shown, view, saved));
  const monitor = saved.monitors.find(({ id }) => id === filter.monitor);

  const stamp = Object.entries({
    Query: queryOf(filter, saved.monitors) || 'All posts',
    Range: `${formatSpan(span)} (${TIME_ZONE})`,
    'Changes from': previous && formatSpan(previous),
    Muted:
      holdingIn(saved.mutes, filter.monitor)
        .map(({ kind, value }) => `${kind} “${value}”`)
        .join(', ') || undefined,
    Model: contents.result?.models.join(', '),
    Made: formatDateTime(live.status?.time ?? span.to),
    Posts: live.status?.demo ? 'Invented for the demo' : undefined,
  });

  return (
    <div className="report scoped" data-connection={live.connection}>
      <header>
        <h1>Emotion report{monitor && `: ${monitor.name}`}</h1>
        <Brand />
      </header>
      <Properties properties={stamp} />
      <Failure message={contents.error ?? comparison.error} />
      <Headline summary={summary} previous={previous} />
      <Timeline shown={shown} view={view} previous={previous} />
      {comparison.result && (
        <Card title={view.by ? `Compared by ${view.by}` : 'Monitors compared'}>
          <ComparisonTable comparison={comparison.result} range={shown.range} />
        </Card>
      )}
      {(view.category ?? view.selection ?? previous) && <Explanation shown={shown} view={view} />}
      <p className="hint">
        Emotions are a model’s readings, with analysts’ corrections. ± is half the 95% interval of a share; it does not
        cover the model’s own errors.
      </p>
    </div>
  );
}

export function ReportPage(page: PageProps): ReactNode {
  const shown = shownOf(page.live);
  if (!shown) return <NothingToShow {...page} />;
  return (
    <>
      <div className="row centred no-print">
        <ViewLink className="button" to={{ page: 'overview' }}>
          Back to the overview
        </ViewLink>
        <button className="button primary" onClick={() => print()}>
          Print or save as PDF
        </button>
      </div>
      <Report {...page} shown={shown} />
    </>
  );
}
