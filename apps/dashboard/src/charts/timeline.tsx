import type { Figures } from '#contracts/figures';
import type { ReactNode } from 'react';
import { IncidentMarkList, useIncidentMarks } from '../incidents/marks.js';
import type { Shown } from '../scope/scope.js';
import { Card } from '../ui/panels.js';
import { navigate } from '../view/navigation.js';
import { MEASURES, showing, type View } from '../view/view.js';
import { Chart } from './chart.js';
import { ChartControls, ChartKey } from './controls.js';
import { EmotionTiles } from './emotion-tiles.js';
import { SHORT, TALL } from './layout.js';
import { AddNote, NoteList, useNotes } from './notes.js';

interface Props {
  shown: Shown;
  view: View;
  previous?: Figures;
  /** It serves to choose a window: a drag selects, and does not zoom. */
  choosing?: boolean;
}

export function Timeline({ shown, view, previous, choosing }: Props): ReactNode {
  const { span, summary, timeseries, filter } = shown;
  const notes = useNotes(span, filter.monitor);
  const incidents = useIncidentMarks(span, filter.monitor);
  const now = new Date().toISOString();
  return (
    <Card
      className="charted"
      title={choosing ? 'Choose an emotion and a window' : 'Emotions over time'}
      hint={`${MEASURES[view.measure].title}${previous && view.measure !== 'intensity' ? '; ▲▼ against the period before' : ''}`}
      actions={
        <>
          {!choosing && (
            <AddNote
              time={view.selection?.from ?? (now < span.to ? now : timeseries.points.at(-1)!.from)}
              monitor={filter.monitor}
            />
          )}
          <ChartControls shown={shown} step={timeseries.step} measure={view.measure} />
        </>
      }
    >
      <EmotionTiles
        summary={summary}
        previous={previous}
        measure={view.measure}
        category={view.category}
        keepsSelection={choosing}
      />
      <Chart
        label="Emotions and volume over time"
        {...timeseries}
        span={span}
        view={view}
        rows={choosing ? SHORT : TALL}
        marks={[...notes, ...incidents]}
        onPick={(selection, category) => navigate({ selection, category })}
        dragging={choosing ? 'Select' : 'Zoom to'}
        onDrag={(marked) => navigate(choosing ? { selection: marked } : showing(marked))}
      />
      <ChartKey
        {...timeseries}
        options={view}
        instructions={choosing ? 'Click a bar, or drag across several' : 'Click a bar for its posts · drag to zoom'}
      />
      <IncidentMarkList marks={incidents} />
      <NoteList notes={notes} />
    </Card>
  );
}
