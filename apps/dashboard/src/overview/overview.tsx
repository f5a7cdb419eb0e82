import { useState, type ReactNode } from 'react';
import { emotionOf } from '../charts/figures.js';
import { Timeline } from '../charts/timeline.js';
import { Health } from '../data/health.js';
import { FeedPanel } from '../posts/feed-panel.js';
import { useFeed } from '../posts/use-feed.js';
import type { Exportable } from '../scope/export.js';
import { Scope, type Shown } from '../scope/scope.js';
import { usePrevious } from '../scope/use-previous.js';
import type { PageProps } from '../shell/pages.js';
import { labelOf } from '../ui/categories.js';
import { formatSpan } from '../ui/format.js';
import type { View } from '../view/view.js';
import { Headline } from './headline.js';
import './overview.css';
import { Plane } from './plane.js';

function Panels({ live, shown, view }: PageProps & { shown: Shown }): ReactNode {
  const feed = useFeed(shown, view, live.listeners);
  const previous = usePrevious(shown);
  const [opened, setOpened] = useState<string>();
  const [onPlane, setOnPlane] = useState(false);
  return (
    <div className="overview">
      <Headline summary={shown.summary} previous={previous} />
      <Timeline shown={shown} view={view} previous={previous} />
      <FeedPanel feed={feed} shown={shown} view={view} opened={opened} onOpen={setOpened} heldOutside={onPlane} />
      <Plane
        posts={feed.posts ?? []}
        mean={shown.summary.vad}
        opened={opened}
        onOpen={setOpened}
        onPoint={setOnPlane}
      />
      <Health live={live} />
    </div>
  );
}

function exportsOf({ filter, span, timeseries }: Shown, { category, selection }: View): Exportable[] {
  const steps: Exportable = {
    view: 'timeseries',
    label: 'The figures of each step',
    query: { ...filter, ...span, step: timeseries.step },
  };
  const emotion = emotionOf(category);
  // An export cannot be narrowed to unscored posts.
  if (category && !emotion) return [steps];
  const label = ['The listed posts', emotion && labelOf(emotion), selection && formatSpan(selection)]
    .filter(Boolean)
    .join(' · ');
  return [{ view: 'posts', label, query: { ...filter, ...(selection ?? span), emotion } }, steps];
}

export function Overview(page: PageProps): ReactNode {
  return (
    <Scope {...page} exports={(shown) => exportsOf(shown, page.view)}>
      {(shown) => <Panels {...page} shown={shown} />}
    </Scope>
  );
}
