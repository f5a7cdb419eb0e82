import type { Queue } from '#contracts/triage';
import { useState, type ReactNode } from 'react';
import { attempt } from '../api/changes.js';
import { download, type Query } from '../api/http.js';
import { Scope } from '../scope/scope.js';
import type { PageProps } from '../shell/pages.js';
import { formatCount, formatMoment } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { Card, Empty, Failure, Notice, Pending } from '../ui/panels.js';
import { Segmented } from '../ui/segmented.js';
import { boundsOf } from '../view/range.js';
import { StoryList } from './story-list.js';
import { StoryView } from './story-view.js';
import './triage.css';
import { usePolled } from './use-polled.js';
import { useShortcuts } from './use-shortcuts.js';

const STORIES_LISTED = 100;

function Desk({ scope, chosen }: { scope: Query; chosen?: string }): ReactNode {
  const [status, setStatus] = useState<'undecided' | 'assigned' | 'decided'>('undecided');
  const { result: queue, error } = usePolled<Queue>('/triage', { ...scope, status, limit: STORIES_LISTED });
  // The first top story stays open, so that a change in the ranking cannot swap it under the analyst's hands.
  const [firstTop, setFirstTop] = useState<string>();
  if (!firstTop && queue?.stories[0]) setFirstTop(queue.stories[0].id);
  useShortcuts();
  if (!queue) return <Pending label="Grouping the stories" error={error} />;

  const { stories, counts, total, cutAt } = queue;
  const openId = chosen ?? firstTop;
  const tabs = {
    undecided: { label: `To check ${formatCount(counts.open + counts.assigned)}` },
    assigned: { label: `Assigned ${formatCount(counts.assigned)}` },
    decided: { label: `Decided ${formatCount(counts.decided)}` },
  };
  const downloads = (['queue', 'verdicts'] as const).map((view) => (
    <button
      key={view}
      className="button small"
      title={view === 'queue' ? 'Every story of this range, as CSV' : 'Every verdict so far, as CSV'}
      onClick={() => attempt(download('/triage/export', { ...scope, view }, `moodwire-${view}.csv`))}
    >
      <Icon name="download" /> {view === 'queue' ? 'Queue' : 'Verdicts'}
    </button>
  ));
  return (
    <>
      <Failure message={error} />
      {cutAt && (
        <Notice tone="warning">
          This range has too many posts to group, so those before {formatMoment(cutAt)} are left out. Choose a monitor
          or a shorter range.
        </Notice>
      )}
      <div className="triage">
        <Card title="Queue" className="queue" hint="What to check first, not what is false" actions={downloads}>
          <Segmented label="Status" options={tabs} value={status} onChange={setStatus} />
          {stories.length > 0 ? (
            <StoryList stories={stories} openId={openId} />
          ) : (
            <Empty title="No stories here">
              <p>A story is an article, or posts that share a link, their words or a thread.</p>
            </Empty>
          )}
          {total > stories.length && <p className="hint">These are the first {stories.length}; the export has all.</p>}
        </Card>
        {openId && <StoryView key={openId} id={openId} scope={scope} />}
      </div>
    </>
  );
}

export function TriagePage(page: PageProps): ReactNode {
  return (
    <Scope {...page}>
      {({ range, filter }) => {
        const scope = { ...boundsOf(range), ...filter };
        return <Desk key={JSON.stringify(scope)} scope={scope} chosen={page.view.story} />;
      }}
    </Scope>
  );
}
