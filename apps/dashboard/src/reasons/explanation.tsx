import type { Reasons, Riser } from '#contracts/analysis';
import type { ReactNode } from 'react';
import type { Query } from '../api/http.js';
import { useResource } from '../api/use-resource.js';
import { emotionOf } from '../charts/figures.js';
import { PostList } from '../posts/post-item.js';
import type { Shown } from '../scope/scope.js';
import { labelOf } from '../ui/categories.js';
import { formatCount, formatPercent, formatSpan, TIME_ZONE } from '../ui/format.js';
import { Card, Empty, Facts, Pending } from '../ui/panels.js';
import { ViewLink } from '../view/navigation.js';
import { showing, type View } from '../view/view.js';
import './reasons.css';
import { Risers } from './risers.js';
import { TypicalPosts } from './typical-posts.js';

export function reasonsQuery({ filter, span }: Shown, { selection, category }: View): Query {
  return { ...filter, ...(selection ?? span), emotion: emotionOf(category), timeZone: TIME_ZONE };
}

function describeBaseline({ baseline }: Reasons): string {
  if (baseline.kind === 'period') return `Against the baseline of ${formatSpan(baseline)}.`;
  const standIn =
    baseline.kind === 'none'
      ? 'Choose an emotion or a later window, to have a baseline.'
      : 'The baseline is this window’s posts of other emotions.';
  return `The period before has next to no posts. ${standIn}`;
}

/** What rose in the selected window, or else the whole range, among the posts of the chosen emotion. */
export function Explanation({ shown, view }: { shown: Shown; view: View }): ReactNode {
  const { result: reasons, error, busy } = useResource<Reasons>('/reasons', reasonsQuery(shown, view));
  if (!reasons) return <Pending label="Looking for reasons" error={error} />;

  const { posts, authors, reposts, copies, baseline } = reasons;
  const { q, monitor } = shown.filter;
  const emotion = emotionOf(view.category);
  const window = view.selection ?? shown.span;
  const list: Partial<View> = { page: 'overview', range: shown.range, category: emotion };
  const postsOf = (riser: Riser): Partial<View> => ({ ...list, q: q ? `(${q}) (${riser.q})` : riser.q });
  const part = (count: number): ReactNode => (
    <>
      {formatCount(count)} <small>{formatPercent(count / posts)}</small>
    </>
  );
  const facts = {
    Posts: (
      <ViewLink className="quiet" to={list}>
        {formatCount(posts)}
      </ViewLink>
    ),
    'In the baseline':
      baseline.kind === 'period' ? (
        <ViewLink className="quiet" to={{ ...list, ...showing({ from: baseline.from, to: baseline.to }) }}>
          {formatCount(baseline.posts)}
        </ViewLink>
      ) : (
        formatCount(baseline.posts)
      ),
    Authors: authors ? formatCount(authors) : '–',
    Reposts: part(reposts),
    Copies: part(copies),
  };
  const wholeRange = view.selection && (
    <ViewLink className="button" to={{ selection: undefined }}>
      Whole range
    </ViewLink>
  );

  return (
    <div className="explanation" aria-busy={busy}>
      <Card
        title={`${emotion ? labelOf(emotion) : 'All emotions'}, ${formatSpan(window)}`}
        hint={describeBaseline(reasons)}
        actions={wholeRange}
      >
        {posts ? <Facts facts={facts} /> : <Empty title="No such posts in this window" />}
      </Card>
      {posts > 0 && (
        <div className="columns">
          <Risers reasons={reasons} monitor={monitor} postsOf={postsOf} />
          <div className="reasons-column">
            <TypicalPosts reasons={reasons} />
            {reasons.earliest.length > 0 && (
              <Card title="Earliest posts" hint="The first to hold what rose most">
                <PostList posts={reasons.earliest} />
              </Card>
            )}
          </div>
        </div>
      )}
    </div>
  );
}
