import { jest } from '@jest/globals';
import { FeedStore } from './feed-store.js';

const post = (second, emotion = 'joy') => ({
  source: 'shop',
  id: String(second),
  createdAt: new Date(second * 1000).toISOString(),
  status: 'scored',
  emotion,
});

/** A feed of two posts a page over `stored`, which is newest first. */
async function feedOver(stored, filter = { narrowed: false }) {
  const store = new FeedStore(filter, 2, ({ to, emotion, limit, cursor = 0 }) => {
    const all = stored.filter((each) => (!to || each.createdAt < to) && (!emotion || each.emotion === emotion));
    const end = Number(cursor) + limit;
    return Promise.resolve({ posts: all.slice(Number(cursor), end), next: end < all.length ? String(end) : null });
  });
  await store.reload();
  return { store, ids: () => store.state.posts.map(({ id }) => Number(id)) };
}

describe('the feed', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  it('keeps the newest posts, whatever the order of their arrival, and each once', async () => {
    const { store, ids } = await feedOver([post(5)]);
    for (const second of [9, 1, 9]) store.receive({ type: 'posts', posts: [post(second)] });
    expect(ids()).toEqual([9, 5]);
    expect(store.state.hasOlder).toBe(true);
  });

  it('pages back without a hole or a repeat after live posts have moved the first page', async () => {
    const stored = [4, 3, 2, 1].map((second) => post(second));
    const { store, ids } = await feedOver(stored);
    stored.unshift(post(5));
    store.receive({ type: 'posts', posts: [post(5)] });
    await store.loadOlder();
    stored.unshift(post(6));
    store.receive({ type: 'posts', posts: [post(6)] });
    await store.loadOlder();
    expect(ids()).toEqual([5, 4, 3, 2, 1]);
    expect(store.state).toMatchObject({ waiting: 1, hasOlder: false });
  });

  it('drops a post whose edit takes it out of the filter, even while held', async () => {
    const { store, ids } = await feedOver([post(2), post(1)], { category: 'joy', narrowed: true });
    store.hold(true);
    store.receive({ type: 'posts', posts: [post(2, 'anger')] });
    expect(ids()).toEqual([1]);
  });

  it('finds the posts of its filter that a full frame left out', async () => {
    const stored = [];
    const { store, ids } = await feedOver(stored, { category: 'fear', narrowed: true });
    stored.push(post(3), post(2), post(1, 'fear'));
    store.receive({ type: 'posts', posts: stored.slice(0, 2) });
    await jest.runAllTimersAsync();
    expect(ids()).toEqual([1]);
  });

  it('does not bring back a post that was deleted while its page was on the way', async () => {
    const { store, ids } = await feedOver([post(2), post(1)]);
    const loading = store.reload();
    store.receive({ type: 'removed', posts: [{ source: 'shop', id: '2' }] });
    await loading;
    expect(ids()).toEqual([1]);
  });
});
