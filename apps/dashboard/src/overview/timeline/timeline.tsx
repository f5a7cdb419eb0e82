import type { Step, Timeseries } from '#contracts/figures';
import { useMemo, type ReactNode } from 'react';
import type { Reading } from '../../api/use-live.js';
import { Card } from '../../ui/panels.js';
import { Segmented } from '../../ui/segmented.js';
import { useWidth } from '../../ui/use-width.js';
import { navigate } from '../../view/navigation.js';
import { isMoving, lengthOf, spanOver, STEP_SIZES, type Range, type Span } from '../../view/range.js';
import { keysOf, showing, type View } from '../../view/view.js';
import { EmotionTiles } from '../emotion-tiles.js';
import { FEW_POSTS, isFew } from '../figures.js';
import { Chart } from './chart.js';
import { ROWS } from './layout.js';
import './timeline.css';

const MEASURES = { share: { label: 'Shares' }, count: { label: 'Counts' } };
const MOST_STEPS = 400;

function StepPicker({ step, span, range }: { step: Step; span: Span; range: Range }): ReactNode {
  const fitting = keysOf(STEP_SIZES).filter((each) => {
    const steps = lengthOf(span) / STEP_SIZES[each].ms;
    return each === step || (steps >= 2 && steps <= MOST_STEPS);
  });
  return (
    <select
      aria-label="Step"
      value={step}
      onChange={({ target }) => navigate({ ...showing(range), step: target.value as Step })}
    >
      {fitting.map((each) => (
        <option key={each} value={each}>
          By {STEP_SIZES[each].label}
        </option>
      ))}
    </select>
  );
}

/** Explains the marks that are on the chart now. */
function Key({
  timeseries: { points, outages },
  measure,
}: {
  timeseries: Timeseries;
  measure: View['measure'];
}): ReactNode {
  const marks = [
    ['few', `Under ${FEW_POSTS} posts`, measure === 'share' && points.some((point) => point.scored && isFew(point))],
    ['no-posts', 'No posts', points.some(({ posts }) => !posts)],
    ['unscored', 'Not scored', points.some(({ posts, scored }) => posts > scored)],
    ['outage', 'Source down', outages.length > 0],
  ] as const;
  return (
    <footer className="chart-key hint">
      {marks.map(
        ([mark, label, shown]) =>
          shown && (
            <span key={mark} className="category">
              <i className={`swatch mark-${mark}`} />
              {label}
            </span>
          ),
      )}
      <span className="instructions">Click a bar for its posts · drag to zoom</span>
    </footer>
  );
}

export function Timeline({
  reading: { range, summary, timeseries },
  view,
}: {
  reading: Reading;
  view: View;
}): ReactNode {
  const [ref, width] = useWidth();
  const span = useMemo(() => spanOver(timeseries.points), [timeseries]);
  if (!span) return null;
  return (
    <Card
      title="Emotions over time"
      hint={`${view.measure === 'share' ? 'Share of scored posts' : 'Posts'}, by leading emotion`}
      actions={
        <>
          <StepPicker step={timeseries.step} span={span} range={range} />
          <Segmented
            label="Measure"
            options={MEASURES}
            value={view.measure}
            onChange={(measure) => navigate({ measure })}
          />
        </>
      }
    >
      <EmotionTiles summary={summary} category={view.category} />
      <div className="chart timeline" style={{ height: ROWS.height }} ref={ref}>
        {width > 0 && (
          <Chart
            timeseries={timeseries}
            span={span}
            view={view}
            width={width}
            unfinished={isMoving(range) || Date.parse(span.to) > Date.now()}
          />
        )}
      </div>
      <Key timeseries={timeseries} measure={view.measure} />
    </Card>
  );
}
