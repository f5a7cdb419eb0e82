import type { Summary } from '#contracts/figures';
import type { ReactNode } from 'react';
import { useResource } from '../api/use-resource.js';
import type { PageProps } from '../shell/pages.js';
import { countOf, formatSpan } from '../ui/format.js';
import { Empty, Loading } from '../ui/panels.js';
import { ViewLink } from '../view/navigation.js';
import { filterOf, isFiltered, NO_FILTER, showing } from '../view/view.js';

function describeOtherDates({ posts, first, last }: Summary, filtered: boolean): string {
  if (!first || !last) return filtered ? 'Nor does any on another date. Try a wider query.' : 'Nor on any other date.';
  return `Outside it: ${countOf(posts, filtered ? 'matching post' : 'post')}, ${formatSpan({ from: first, to: last })}.`;
}

/** Says why a view has no posts, and where there are some. */
export function NothingToShow({ live: { reading, error }, view }: Pick<PageProps, 'live' | 'view'>): ReactNode {
  const ever = useResource<Summary>(reading && '/summary', { ...filterOf(view) }).result;
  if (!reading && !error) return <Loading label="Loading the figures" />;
  const down = [...new Set(reading?.timeseries.outages.map(({ source }) => source))].join(', ');
  const filtered = isFiltered(view);
  const title = filtered ? 'No posts match in this range' : 'No posts in this range';
  return (
    <div className="card">
      <Empty title={error ? 'This view cannot be shown' : title}>
        <p>{error ?? (ever && describeOtherDates(ever, filtered))}</p>
        {down && <p className="warning-text">Posts may be missing: {down} was down during it.</p>}
        <div className="row">
          {view.range !== 'all' && ever?.posts !== 0 && (
            <ViewLink className="button primary" to={showing('all')}>
              Show all dates
            </ViewLink>
          )}
          {filtered && (
            <ViewLink className="button" to={NO_FILTER}>
              Clear the filters
            </ViewLink>
          )}
        </div>
      </Empty>
    </div>
  );
}
