import { useState, type ReactNode } from 'react';
import type { Live, Reading } from '../api/use-live.js';
import { FirstRun } from '../data/first-run.js';
import { Health } from '../data/health.js';
import type { PageProps } from '../shell/pages.js';
import { formatSpan, TIME_ZONE } from '../ui/format.js';
import { Empty, Loading, PageHeading } from '../ui/panels.js';
import { ViewLink } from '../view/navigation.js';
import { PRESETS, spanOver } from '../view/range.js';
import { showing, type View } from '../view/view.js';
import { FeedPanel } from './feed/feed-panel.js';
import { useFeed } from './feed/use-feed.js';
import { Headline } from './headline.js';
import './overview.css';
import { Plane } from './plane.js';
import { RangePicker } from './range-picker.js';
import { Timeline } from './timeline/timeline.js';

function Panels({ live, reading, view }: { live: Live; reading: Reading; view: View }): ReactNode {
  const feed = useFeed(reading, view, live.listeners);
  const [opened, setOpened] = useState<string>();
  const [onPlane, setOnPlane] = useState(false);
  return (
    <div className="overview" data-connection={live.connection} aria-busy={live.connection === 'loading'}>
      <Headline summary={reading.summary} />
      <Timeline reading={reading} view={view} />
      <FeedPanel feed={feed} view={view} opened={opened} onOpen={setOpened} heldOutside={onPlane} />
      <Plane
        posts={feed.posts ?? []}
        mean={reading.summary.vad}
        opened={opened}
        onOpen={setOpened}
        onPoint={setOnPlane}
      />
      <Health live={live} />
    </div>
  );
}

function NothingToShow({ live }: { live: Live }): ReactNode {
  const outages = live.reading?.timeseries.outages ?? [];
  const down = [...new Set(outages.map(({ source }) => source))].join(', ');
  return (
    <div className="card">
      <Empty title={live.error ? 'This range cannot be shown' : 'No posts in this range'}>
        <p>
          {live.error ??
            (down
              ? `Posts may be missing: ${down} was down during it.`
              : 'Imported posts are shown on their own dates.')}
        </p>
        <ViewLink className="button primary" to={showing('all')}>
          Show all stored posts
        </ViewLink>
      </Empty>
    </div>
  );
}

export function Overview(props: PageProps): ReactNode {
  const { live, view } = props;
  const { reading } = live;
  if (!reading && !live.error) return <Loading label="Loading the figures" />;
  if (reading?.range === 'all' && !reading.summary.posts) return <FirstRun {...props} />;

  const range = reading?.range ?? view.range;
  const shown = reading && spanOver(reading.timeseries.points);
  return (
    <>
      <PageHeading
        title={typeof range === 'string' ? PRESETS[range].title : 'Custom range'}
        hint={shown && `${formatSpan(shown)} · ${TIME_ZONE}`}
      >
        <RangePicker range={view.range ?? range} shown={shown} />
      </PageHeading>
      {reading?.summary.posts ? <Panels live={live} reading={reading} view={view} /> : <NothingToShow live={live} />}
    </>
  );
}
