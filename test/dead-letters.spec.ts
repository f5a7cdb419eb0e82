import { call } from './support/call.js';
import { runCli, startServer } from './support/server.js';
import { until } from './support/until.js';

let server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server?.stop());

async function command(...args) {
  const { code, stdout, stderr } = await runCli(['dead-letters', ...args, '--url', server.url]);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

const post = (records) => call(server.url, 'POST /api/v1/posts', {}, records);
const stored = async () => (await server.get('/api/v1/summary')).posts;

it('lists a bad record with its place, reason and bytes, and keeps it through a replay that cannot read it', async () => {
  const bad = { id: '2', text: 'Late again', createdAt: 'soon' };
  await post([{ id: '1', text: 'Fine' }, bad]);
  const letter = { origin: 'http', reason: expect.stringContaining('soon'), record: JSON.stringify(bad) };
  expect(await command()).toMatchObject([letter]);
  expect(await command('replay')).toEqual([{ replayed: 0, remaining: 1 }]);
  expect(await command('list')).toMatchObject([letter]);
});

it('gives a replayed post the identity that a mended record has', async () => {
  expect(await command('replay', '--time', 'none')).toEqual([{ replayed: 1, remaining: 0 }]);
  await post([{ id: '2', text: 'Late again' }]);
  const { posts } = await server.get('/api/v1/posts');
  expect(posts.map(({ id }) => id).sort()).toEqual(['1', '2']);
  expect(await command('list')).toEqual([]);
});

it('replays more than a page of them by a mapping', async () => {
  await post(Array.from({ length: 1200 }, (_, ref) => ({ ref: `r${ref}`, review: { body: `Slow to boil, ${ref}` } })));
  expect(await command('list')).toHaveLength(1200);
  expect(await command('replay', '--text', 'review.body', '--id', 'ref')).toEqual([{ replayed: 1200, remaining: 0 }]);
  await until(async () => (await stored()) === 1202);
});

it('discards one, or all of an origin', async () => {
  await post([{ id: 'a' }, { id: 'b' }, { id: 'c' }]);
  const [{ position }] = await command('list');
  expect(await command('discard', '--origin', 'elsewhere')).toEqual([{ discarded: 0 }]);
  expect(await command('discard', '--origin', 'http', '--position', position)).toEqual([{ discarded: 1 }]);
  expect(await command('discard', '--origin', 'http')).toEqual([{ discarded: 2 }]);
  expect((await server.get('/api/v1/status')).deadLetters).toBe(0);
});
