import type { PostsPage } from '#contracts/queries';
import { useEffect, useMemo, useRef, useSyncExternalStore } from 'react';
import { useRevision } from '../api/changes.js';
import { request, type Query } from '../api/http.js';
import { POSTS_PER_FRAME, type Live, type Reading } from '../api/use-live.js';
import { boundsOf, isMoving, spanOver } from '../view/range.js';
import { filterOf, type View } from '../view/view.js';
import { countIn } from '../charts/figures.js';
import { FeedStore, type FeedState } from './feed-store.js';

export interface Feed extends FeedState {
  store: FeedStore;
  /** How many posts the filter has, where the figures tell. */
  total?: number;
}

function totalOf({ summary, timeseries }: Reading, { selection, category }: View): number | undefined {
  if (!selection) return countIn(summary, category);
  const steps = timeseries.points.filter(({ from, to }) => from < selection.to && to > selection.from);
  const whole = steps.every(({ from, to }) => from >= selection.from && to <= selection.to);
  return whole && steps.length ? steps.reduce((sum, step) => sum + countIn(step, category), 0) : undefined;
}

export function useFeed(reading: Reading, view: View, listeners: Live['listeners']): Feed {
  const { category, selection } = view;
  const { from, to, lastMs } = boundsOf(selection ?? reading.range);
  const filterKey = JSON.stringify(reading.filter);
  const narrowed = Boolean(category ?? selection);
  const movingStart = lastMs ? spanOver(reading.timeseries.points)?.from : undefined;
  const latestStart = useRef(movingStart);
  latestStart.current = movingStart;

  const store = useMemo(
    () =>
      new FeedStore({ from, to, category, narrowed }, POSTS_PER_FRAME, (query) =>
        request<PostsPage>('/posts', {
          query: { ...(JSON.parse(filterKey) as Query), ...query, ...(lastMs && { from: latestStart.current }) },
        }),
      ),
    [from, to, lastMs, category, narrowed, filterKey],
  );
  const state = useSyncExternalStore(store.subscribe, () => store.state);

  // The socket changes to a new filter before the reading does, and its posts are not this list's.
  const inStep = filterKey === JSON.stringify(filterOf(view));
  useEffect(() => {
    if (inStep) listeners.add(store.receive);
    return () => void listeners.delete(store.receive);
  }, [store, listeners, inStep]);

  const revision = useRevision();
  const seenRevision = useRef(revision);
  useEffect(() => {
    if (revision !== seenRevision.current) void store.refresh();
    seenRevision.current = revision;
  }, [store, revision]);

  // An undone import or a suspended account lowers the count without naming each post.
  const total = totalOf(reading, view);
  const totalBefore = useRef(0);
  const fixed = !isMoving(selection ?? reading.range);
  useEffect(() => {
    const listed = store.state.posts?.length ?? 0;
    if (total !== undefined && total < totalBefore.current && (fixed || total < listed)) store.reloadSoon();
    totalBefore.current = total ?? 0;
  }, [store, total, fixed]);

  const posts = useMemo(
    () =>
      movingStart
        ? state.posts?.filter(({ createdAt }) => Date.parse(createdAt) >= Date.parse(movingStart))
        : state.posts,
    [state.posts, movingStart],
  );
  return { ...state, posts, hasOlder: state.hasOlder && posts?.length === state.posts?.length, store, total };
}
