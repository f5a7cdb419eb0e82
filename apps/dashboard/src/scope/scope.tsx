import type { ReactNode } from 'react';
import { holdingIn, useSaved } from '../api/saved.js';
import type { Live, Reading } from '../api/use-live.js';
import { FirstRun } from '../data/first-run.js';
import type { PageProps } from '../shell/pages.js';
import { countOf, formatSpan, TIME_ZONE } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { PageHeading } from '../ui/panels.js';
import { navigate, ViewLink } from '../view/navigation.js';
import { PRESETS, spanOver, type Span } from '../view/range.js';
import { isFiltered, type View } from '../view/view.js';
import { ExportButton, type Exportable } from './export.js';
import { NothingToShow } from './nothing-to-show.js';
import { RangePicker } from './range-picker.js';
import './scope.css';
import { SearchBox } from './search-box.js';

/** A reading that has posts, and so a span. */
export interface Shown extends Reading {
  span: Span;
}

export function shownOf({ reading }: Live): Shown | undefined {
  const span = reading && spanOver(reading.timeseries.points);
  return span && reading.summary.posts ? { ...reading, span } : undefined;
}

interface FilterBarProps extends Pick<View, 'range'> {
  view: View;
  exports?: Exportable[];
  hasPosts: boolean;
}

function FilterBar({ view, range, exports, hasPosts }: FilterBarProps): ReactNode {
  const { monitors, mutes, canWrite } = useSaved();
  const muted = holdingIn(mutes, view.monitor).length;
  // The range is pinned, or one that follows the data would jump to wherever the matches are.
  const narrow = (change: Partial<View>): void => navigate({ range, ...change });
  return (
    <div className="row filter-bar">
      {monitors.length > 0 && (
        <select
          aria-label="Monitor"
          value={view.monitor ?? ''}
          onChange={({ target }) => narrow({ monitor: target.value || undefined })}
        >
          <option value="">All posts</option>
          {monitors.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      <SearchBox key={view.q} q={view.q} onSearch={(q) => narrow({ q })} />
      {view.field && (
        <button
          className="button chosen"
          title="Remove this filter"
          onClick={() => narrow({ field: undefined, value: undefined })}
        >
          <span className="clipped">
            {view.field}: {view.value || 'none'}
          </span>{' '}
          <Icon name="close" />
        </button>
      )}
      {view.q && canWrite && (
        <ViewLink className="button" to={{ page: 'monitors', edit: 'new' }}>
          Save as monitor
        </ViewLink>
      )}
      {muted > 0 && (
        <ViewLink className="button" to={{ page: 'adjustments' }} title="Muted posts are left out of these figures">
          <Icon name="mute" /> {countOf(muted, 'mute')}
        </ViewLink>
      )}
      {exports && <ExportButton exports={exports} />}
      {hasPosts && (
        <ViewLink className="button" to={{ page: 'report', range }}>
          <Icon name="report" /> Report
        </ViewLink>
      )}
    </div>
  );
}

interface Props extends PageProps {
  exports?: (shown: Shown) => Exportable[];
  children: (shown: Shown) => ReactNode;
}

/** The frame of every page that is about some posts over some range: its controls, and its states without posts. */
export function Scope({ exports, children, ...page }: Props): ReactNode {
  const { live, view } = page;
  const { reading } = live;
  const { monitors, mutes } = useSaved();
  if (!reading && !live.error) return <NothingToShow live={live} view={view} />;
  if (reading?.range === 'all' && !reading.summary.posts && !isFiltered(reading.filter) && !mutes.length)
    return <FirstRun {...page} />;

  const range = view.range ?? reading?.range;
  const span = reading && spanOver(reading.timeseries.points);
  const shown = shownOf(live);
  const monitor = monitors.find(({ id }) => id === view.monitor);
  const rangeTitle = typeof range === 'string' ? PRESETS[range].title : 'Custom range';
  return (
    <>
      <PageHeading
        title={monitor?.name ?? rangeTitle}
        hint={[span && formatSpan(span), TIME_ZONE, monitor?.query].filter(Boolean).join(' · ')}
      >
        <RangePicker range={range} shown={span} />
      </PageHeading>
      <FilterBar view={view} range={range} exports={shown && exports?.(shown)} hasPosts={Boolean(shown)} />
      <div className="scoped" data-connection={live.connection} aria-busy={live.connection === 'loading'}>
        {shown ? children(shown) : <NothingToShow live={live} view={view} />}
      </div>
    </>
  );
}
