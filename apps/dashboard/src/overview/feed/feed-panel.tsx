import { postKey } from '#contracts/identity';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { POSTS_PER_FRAME } from '../../api/use-live.js';
import { EMOTION_ORDER, labelOf } from '../../ui/categories.js';
import { countOf, formatSpan } from '../../ui/format.js';
import { Icon } from '../../ui/icon.js';
import { Card, Empty, Loading, Notice } from '../../ui/panels.js';
import { navigate } from '../../view/navigation.js';
import { UNSCORED_STATUSES, type Category, type View } from '../../view/view.js';
import './feed.css';
import { PostItem } from './post-item.js';
import type { Feed } from './use-feed.js';

function CategoryPicker({ category }: { category?: Category }): ReactNode {
  const option = (each: Category): ReactNode => (
    <option key={each} value={each}>
      {labelOf(each)}
    </option>
  );
  return (
    <select
      aria-label="Emotion"
      value={category ?? ''}
      onChange={({ target }) => navigate({ category: (target.value as Category) || undefined })}
    >
      <option value="">All emotions</option>
      {EMOTION_ORDER.map(option)}
      <optgroup label="Not scored">{UNSCORED_STATUSES.map(option)}</optgroup>
    </select>
  );
}

interface Props {
  feed: Feed;
  view: View;
  /** The key of the post whose details show. */
  opened?: string;
  onOpen: (key: string | undefined) => void;
  /** Something else on the page is reading the same posts. */
  heldOutside: boolean;
}

export function FeedPanel({ feed, view: { category, selection }, opened, onOpen, heldOutside }: Props): ReactNode {
  const { posts, store, total, waiting } = feed;
  const list = useRef<HTMLDivElement>(null);
  const [paused, setPaused] = useState(false);
  const [pointedAt, setPointedAt] = useState(false);
  const [focused, setFocused] = useState(false);
  const [scrolled, setScrolled] = useState(false);
  const isOpen = Boolean(opened && posts?.some((post) => postKey(post) === opened));
  const held = paused || pointedAt || focused || scrolled || isOpen || heldOutside;

  useEffect(() => store.hold(held), [store, held]);
  useEffect(() => {
    list.current?.scrollTo({ top: 0 });
  }, [store]);
  useEffect(() => {
    list.current?.querySelector('.open')?.scrollIntoView({ block: 'nearest' });
  }, [opened]);

  function showNewest(): void {
    onOpen(undefined);
    store.catchUp();
    list.current?.scrollTo({ top: 0 });
  }

  return (
    <Card
      title="Posts"
      className="feed"
      hint={[total !== undefined && countOf(total, 'post'), paused || (held && waiting) ? 'paused' : 'newest first']
        .filter(Boolean)
        .join(' · ')}
      actions={
        <>
          <CategoryPicker category={category} />
          <button
            className="button square"
            aria-label="Pause the feed"
            title="Pause the feed"
            aria-pressed={paused}
            onClick={() => setPaused(!paused)}
          >
            <Icon name={paused ? 'play' : 'pause'} />
          </button>
        </>
      }
    >
      {selection && (
        <button
          className="button chosen selection-chip"
          title="Show the whole range"
          onClick={() => navigate({ selection: undefined })}
        >
          {formatSpan(selection)} <Icon name="close" />
        </button>
      )}
      {feed.error && (
        <Notice tone="danger">
          The posts did not load. {feed.error}{' '}
          <button className="link" onClick={() => void store.reload()}>
            Try again
          </button>
        </Notice>
      )}
      <div
        className="feed-body"
        onPointerEnter={(event) => setPointedAt(event.pointerType === 'mouse')}
        onPointerLeave={() => setPointedAt(false)}
      >
        {waiting > 0 && (
          <button className="button primary waiting" onClick={showNewest}>
            <Icon name="up" /> {waiting < POSTS_PER_FRAME ? countOf(waiting, 'new post') : `${waiting}+ new posts`}
          </button>
        )}
        <div
          className="feed-list"
          ref={list}
          onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop > 0)}
          onFocus={({ target }) => setFocused(target.matches(':focus-visible'))}
          onBlur={() => setFocused(false)}
        >
          {!posts && !feed.error && <Loading label="Loading posts" />}
          {posts?.length === 0 && (
            <Empty title="No posts match">
              <button className="button" onClick={() => navigate({ category: undefined, selection: undefined })}>
                Clear the filter
              </button>
            </Empty>
          )}
          {posts?.map((post) => (
            <PostItem key={postKey(post)} post={post} open={postKey(post) === opened} onOpen={onOpen} />
          ))}
          {feed.hasOlder && (
            <button className="button older" disabled={feed.loadingOlder} onClick={() => void store.loadOlder()}>
              {feed.loadingOlder ? 'Loading…' : 'Older posts'}
            </button>
          )}
        </div>
      </div>
    </Card>
  );
}
