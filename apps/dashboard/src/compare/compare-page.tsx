import type { Comparison, Contents } from '#contracts/analysis';
import { useMemo, type ReactNode } from 'react';
import { useSaved } from '../api/saved.js';
import { useResource } from '../api/use-resource.js';
import { Chart } from '../charts/chart.js';
import { ChartControls, ChartKey } from '../charts/controls.js';
import { SHORT } from '../charts/layout.js';
import { NoteList, useNotes } from '../charts/notes.js';
import { Scope, type Shown } from '../scope/scope.js';
import type { PageProps } from '../shell/pages.js';
import { CategoryLabel, EMOTION_ORDER } from '../ui/categories.js';
import { Card, Empty, Pending } from '../ui/panels.js';
import { navigate } from '../view/navigation.js';
import { spanOver } from '../view/range.js';
import { MEASURES, showing, type View } from '../view/view.js';
import { ComparisonTable, nameOf, postsOf } from './comparison-table.js';
import { comparedMonitors, compareQuery, useComparison } from './use-comparison.js';

const BUILT_IN_FIELDS = ['source', 'author', 'lang', 'kind'];

interface Props {
  shown: Shown;
  view: View;
}

function compareBy(field: string): void {
  navigate(field ? { by: field, field: undefined, value: undefined } : { by: undefined, monitor: undefined });
}

function MonitorChoices({ view }: { view: View }): ReactNode {
  const saved = useSaved();
  const chosen = comparedMonitors(saved, view);
  const toggle = (id: string): void =>
    navigate({
      monitors: (chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id]).join(',') || undefined,
    });
  return (
    <div className="row choices" role="group" aria-label="Monitors to compare">
      {saved.monitors.map(({ id, name }) => (
        <button key={id} className="button small" aria-pressed={chosen.includes(id)} onClick={() => toggle(id)}>
          {name}
        </button>
      ))}
    </div>
  );
}

function SideBySide({
  comparison: { series, outages, step },
  shown,
  view,
}: Props & { comparison: Comparison }): ReactNode {
  const allPoints = useMemo(() => series.flatMap(({ points }) => points), [series]);
  const span = spanOver(series[0]?.points ?? []) ?? shown.span;
  const notes = useNotes(span, shown.filter.monitor);
  return (
    <Card
      title="Over time"
      className="charted"
      hint={`${MEASURES[view.measure].title}; all on one scale`}
      actions={<ChartControls shown={shown} step={step} measure={view.measure} />}
    >
      <div className="row choices" role="group" aria-label="Show one emotion">
        {EMOTION_ORDER.map((emotion) => (
          <button
            key={emotion}
            className="button small"
            aria-pressed={emotion === view.category}
            onClick={() => navigate({ category: emotion === view.category ? undefined : emotion })}
          >
            <CategoryLabel category={emotion} />
          </button>
        ))}
      </div>
      <div className="columns multiples">
        {series.map((each) => (
          <div key={each.label}>
            <h3 className="clipped">{nameOf(each)}</h3>
            <Chart
              label={nameOf(each)}
              points={each.points}
              scaleTo={allPoints}
              outages={outages}
              span={span}
              view={view}
              rows={SHORT}
              marks={notes}
              onPick={(selection, category) => navigate({ ...postsOf(each, shown.range), selection, category })}
              dragging="Zoom to"
              onDrag={(marked) => navigate(showing(marked))}
            />
          </div>
        ))}
      </div>
      <ChartKey
        points={allPoints}
        outages={outages}
        options={view}
        instructions="Click a bar for its posts · drag to zoom"
      />
      <NoteList notes={notes} />
    </Card>
  );
}

function Compared({ shown, view }: Props): ReactNode {
  const saved = useSaved();
  const query = compareQuery(shown, view, saved);
  const { result: comparison, error } = useComparison(shown, query);
  const own = useResource<Contents>('/contents', { ...shown.filter, ...shown.span }).result?.fields ?? [];
  const fields = [...new Set([...own, ...BUILT_IN_FIELDS, ...(view.by ? [view.by] : [])])];
  const hasMonitors = saved.monitors.length > 0;

  if (!query) {
    return (
      <div className="card">
        <Empty title="What do you want side by side?">
          <p>
            Choose a column, such as the one that holds the brand
            {hasMonitors ? ', or compare monitors' : '. Monitors can be compared too, once you have some'}.
          </p>
          <div className="row centred">
            {hasMonitors && (
              <button className="button primary" onClick={() => compareBy('')}>
                Monitors
              </button>
            )}
            {fields.map((field) => (
              <button key={field} className="button" onClick={() => compareBy(field)}>
                {field}
              </button>
            ))}
          </div>
        </Empty>
      </div>
    );
  }

  const picker = (
    <select aria-label="Compare by" value={view.by ?? ''} onChange={({ target }) => compareBy(target.value)}>
      {hasMonitors && <option value="">Monitors</option>}
      {fields.map((field) => (
        <option key={field} value={field}>
          By {field}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <Card
        title={view.by ? `Compared by ${view.by}` : 'Monitors compared'}
        hint="Click a figure for its posts. Changes are from the previous period, where there is one."
        actions={picker}
      >
        {!view.by && <MonitorChoices view={view} />}
        {comparison ? (
          <ComparisonTable comparison={comparison} range={shown.range} />
        ) : (
          <Pending label="Comparing" error={error} />
        )}
      </Card>
      {comparison && <SideBySide comparison={comparison} shown={shown} view={view} />}
    </>
  );
}

export function ComparePage(page: PageProps): ReactNode {
  const saved = useSaved();
  return (
    <Scope
      {...page}
      exports={(shown) => {
        const query = compareQuery(shown, page.view, saved);
        return query ? [{ view: 'compare', label: 'The comparison', query }] : [];
      }}
    >
      {(shown) => <Compared shown={shown} view={page.view} />}
    </Scope>
  );
}
