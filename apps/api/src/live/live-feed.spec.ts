import { scoredPost } from '../../../../test/support/invented-posts.js';
import { Channel } from './channel.js';
import { LiveFeed } from './live-feed.js';

const TIME = '2026-12-23T04:26:39.000Z';
const stored = (posts, count = posts.length) => ({ type: 'stored', posts, count, earliest: TIME });

function watch() {
  const shown = [];
  const channel = new Channel({ feed: 50, timeZone: 'UTC' });
  channel.selection = { condition: { text: 'a query' }, queries: [] };
  channel.viewers.add({ send: (frame) => shown.push(...JSON.parse(frame).posts.map(({ id }) => id)) });
  const store = { newestOfEach: async () => [[scoredPost('from the store', TIME)]] };
  return { feed: new LiveFeed(store, { match: async (posts) => [posts] }), channels: [channel], shown };
}

it('shows a post once, and not one that was removed while it was being tested', async () => {
  const { feed, channels, shown } = watch();
  feed.pass(stored([scoredPost('kept', TIME), scoredPost('removed', TIME)]), channels);
  const catchingUp = feed.catchUp(channels);
  feed.forget([{ source: 'shop', id: 'removed' }]);
  await catchingUp;
  await feed.catchUp(channels);
  expect(shown).toEqual(['kept']);
});

it.each([
  ['an edited post', stored([scoredPost('1', TIME, { editedAt: TIME })])],
  ['a batch that was announced only in part', stored([scoredPost('1', TIME)], 2)],
])('looks in the store for %s', async (_, update) => {
  const { feed, channels, shown } = watch();
  feed.pass(update, channels);
  await feed.catchUp(channels);
  expect(shown).toEqual(['from the store']);
});
