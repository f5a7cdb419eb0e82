import { postKey } from '#contracts/identity';
import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { useSaved } from '../api/saved.js';
import { POSTS_PER_FRAME } from '../api/use-live.js';
import { isEmotion } from '../charts/figures.js';
import type { Shown } from '../scope/scope.js';
import { EMOTION_ORDER, labelOf } from '../ui/categories.js';
import { countOf, formatSpan } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { Card, Empty, Loading, Notice } from '../ui/panels.js';
import { navigate, ViewLink } from '../view/navigation.js';
import { UNSCORED_STATUSES, type Category, type View } from '../view/view.js';
import { BulkBar, type Chosen } from './bulk-bar.js';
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
  shown: Shown;
  view: View;
  /** The key of the post whose details show. */
  opened?: string;
  onOpen: (key: string | undefined) => void;
  /** Something else on the page is reading the same posts. */
  heldOutside: boolean;
}

export function FeedPanel({ feed, shown, view, opened, onOpen, heldOutside }: Props): ReactNode {
  const { category, selection } = view;
  const { canWrite } = useSaved();
  const [chosen, setChosen] = useState<Chosen>();
  const { posts, store, total, waiting } = feed;
  const list = useRef<HTMLDivElement>(null);
  const [paused, setPaused] = useState(false);
  const [pointedAt, setPointedAt] = useState(false);
  const [focused, setFocused] = useState(false);
  const [scrolled, setScrolled] = useState(false);
  const isOpen = Boolean(opened && posts?.some((post) => postKey(post) === opened));
  const held = paused || pointedAt || focused || scrolled || isOpen || heldOutside || chosen !== undefined;

  useEffect(() => store.hold(held), [store, held]);
  useEffect(() => {
    list.current?.scrollTo({ top: 0 });
    setChosen((before) => before && []);
  }, [store]);
  useEffect(() => {
    list.current?.querySelector('.open')?.scrollIntoView({ block: 'nearest' });
  }, [opened]);

  const toggleChosen = useCallback(
    (key: string) =>
      setChosen((before) => {
        const keys = before === 'all' ? store.state.posts!.map(postKey) : (before ?? []);
        return keys.includes(key) ? keys.filter((each) => each !== key) : [...keys, key];
      }),
    [store],
  );

  function showNewest(): void {
    onOpen(undefined);
    store.catchUp();
    list.current?.scrollTo({ top: 0 });
  }

  return (
    <Card
      title="Posts"
      className="feed"
      hint={[total !== undefined && countOf(total, 'post'), (paused || waiting > 0) && 'paused']
        .filter(Boolean)
        .join(' · ')}
      actions={
        <>
          <CategoryPicker category={category} />
          {canWrite && (!category || isEmotion(category) || chosen) && (
            <button
              className="button square"
              aria-label="Relabel posts"
              title="Relabel posts"
              aria-pressed={chosen !== undefined}
              onClick={() => setChosen(chosen ? undefined : [])}
            >
              <Icon name="tag" />
            </button>
          )}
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
      {(selection ?? category) && (
        <div className="row narrowing">
          {selection && (
            <button
              className="button small chosen"
              title="Show the whole range"
              onClick={() => navigate({ selection: undefined })}
            >
              {formatSpan(selection)} <Icon name="close" />
            </button>
          )}
          <ViewLink className="button small" to={{ page: 'reasons', range: shown.range }}>
            Why did it move?
          </ViewLink>
        </div>
      )}
      {chosen && <BulkBar feed={feed} shown={shown} view={view} chosen={chosen} onChange={setChosen} />}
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
            <PostItem
              key={postKey(post)}
              post={post}
              open={postKey(post) === opened}
              onOpen={onOpen}
              checked={chosen && (chosen === 'all' || chosen.includes(postKey(post)))}
              onCheck={toggleChosen}
            />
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
