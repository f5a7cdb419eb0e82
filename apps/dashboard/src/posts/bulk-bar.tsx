import { identityOf } from '#contracts/identity';
import type { ReactNode } from 'react';
import { emotionOf } from '../charts/figures.js';
import type { Shown } from '../scope/scope.js';
import { countOf, formatCount } from '../ui/format.js';
import type { View } from '../view/view.js';
import { justAfter } from './feed-store.js';
import { RelabelButtons } from './relabel.js';
import type { Feed } from './use-feed.js';

/** Keys of posts, or every post of the list, older pages too. */
export type Chosen = string[] | 'all';

interface Props {
  feed: Feed;
  shown: Shown;
  view: View;
  chosen: Chosen;
  onChange: (chosen: Chosen | undefined) => void;
}

export function BulkBar({ feed: { posts, total, waiting }, shown, view, chosen, onChange }: Props): ReactNode {
  const newest = posts?.[0];
  // Unscored posts cannot be relabelled, and `where` could not say that only they were meant.
  if (!newest || (view.category && !emotionOf(view.category))) return null;
  // It ends at the top of the held list, so that posts which came later, unseen, keep their labels.
  const to = justAfter(newest);
  const where = {
    ...shown.filter,
    from: (view.selection ?? shown.span).from,
    to,
    timeZone: 'UTC',
    emotion: emotionOf(view.category),
  };
  const all = chosen === 'all';
  return (
    <div className="bulk-bar">
      <label>
        <input type="checkbox" checked={all} onChange={() => onChange(all ? [] : 'all')} /> All{' '}
        {total !== undefined && !waiting && formatCount(total)} posts of this list
      </label>
      <RelabelButtons
        label={
          all
            ? 'Relabel all as'
            : chosen.length
              ? `Relabel ${countOf(chosen.length, 'post')} as`
              : 'Tick posts, then choose their emotion'
        }
        target={all ? { where } : chosen.length ? { posts: chosen.map(identityOf) } : undefined}
        onDone={() => onChange(undefined)}
      />
    </div>
  );
}
