import { ALL_POSTS } from '#store/selection';
import { scoredPost } from '../../../../test/support/invented-posts.js';
import { Channel } from './channel.js';
import { LiveFeed } from './live-feed.js';

const TIME = '2026-12-23T04:26:39.000Z';
const stored = (posts, others) => ({ type: 'stored', posts, others });

function watch(selection = { condition: { text: 'a query' }, queries: [] }) {
  const shown = [];
  const channel = new Channel({ feed: 50, timeZone: 'UTC' });
  channel.selection = selection;
  channel.viewers.add({
    send: (frame) => shown.push(...JSON.parse(frame).posts.map(({ id, emotion }) => `${id}: ${emotion}`)),
  });
  const store = {
    newestOfEach: async () => [[scoredPost('older', TIME)]],
    at: async (places) => places.map(() => scoredPost('edited', TIME, { emotion: 'joy' })),
  };
  const matcher = { match: async (posts) => [posts] };
  return { feed: new LiveFeed(store, matcher), matcher, channels: [channel], shown };
}

it('shows a post once, and not one that was removed while it was being tested', async () => {
  const { feed, matcher, channels, shown } = watch();
  feed.pass(stored([scoredPost('kept', TIME), scoredPost('removed', TIME)]), channels);
  matcher.match = async (posts) => (feed.forget([{ source: 'shop', id: 'removed' }]), [posts]);
  await feed.catchUp(channels);
  await feed.catchUp(channels);
  expect(shown).toEqual(['kept: anger']);
});

it.each([ALL_POSTS, undefined])('shows an edited post as the store has it, with its correction', async (selection) => {
  const { feed, channels, shown } = watch(selection);
  feed.pass(stored([scoredPost('edited', TIME, { editedAt: TIME })]), channels);
  await feed.catchUp(channels);
  await feed.catchUp(channels);
  expect(shown).toEqual(['edited: joy']);
});

it('looks in the store for the posts of a batch that were not announced', async () => {
  const { feed, channels, shown } = watch();
  feed.pass(stored([scoredPost('newest', TIME)], { earliest: TIME, latest: TIME }), channels);
  await feed.catchUp(channels);
  expect(shown).toEqual(['newest: anger', 'older: anger']);
});
