import type { Timeseries } from '#contracts/figures';
import type { Incident } from '#contracts/incidents';
import type { ReactNode } from 'react';
import { useResource } from '../api/use-resource.js';
import { Chart } from '../charts/chart.js';
import { ChartKey } from '../charts/controls.js';
import { SHORT } from '../charts/layout.js';
import type { ChartMark } from '../charts/overlays.js';
import { TIME_ZONE } from '../ui/format.js';
import { Pending } from '../ui/panels.js';
import { navigate } from '../view/navigation.js';
import { spanOver, type Span } from '../view/range.js';
import type { View } from '../view/view.js';
import { windowOf } from './parts.js';

interface Props extends Pick<Incident, 'monitor' | 'emotion'> {
  span: Span;
  marks: ChartMark[];
}

/** The time around some incidents. Any part of it leads to its posts. */
export function ContextChart({ span, monitor, emotion, marks }: Props): ReactNode {
  const { result, error } = useResource<Timeseries>('/timeseries', { ...span, monitor, timeZone: TIME_ZONE });
  const drawn = result && spanOver(result.points);
  if (!drawn) return <Pending label="Loading the chart" error={error} />;
  const view: View = { page: 'incidents', measure: 'count', category: emotion };
  const open = (part: Span): void => navigate(windowOf({ ...part, emotion }, monitor));
  return (
    <>
      <Chart
        label="Emotions and volume over time"
        {...result}
        span={drawn}
        view={view}
        rows={SHORT}
        marks={marks}
        onPick={open}
        dragging="Open"
        onDrag={open}
      />
      <ChartKey {...result} options={view} instructions="Click a bar, or drag across several, for their posts" />
    </>
  );
}
