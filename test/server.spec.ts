import { rmSync } from 'node:fs';
import { runCli, startServer } from './support/server.js';
import { subscribe } from './support/subscribe.js';
import { until } from './support/until.js';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(async () => {
  await server.stop();
  rmSync(server.dataDir, { recursive: true, force: true });
});

const call = (...request) => server.call(...request);
const send = (posts) => call('POST', '/api/v1/posts', posts);
const post = (id, createdAt, text = `My kettle number ${id} broke and I am furious`) => ({
  source: 'shop',
  id,
  createdAt,
  text,
});
const countsUp = (range, posts) =>
  until(async () => expect(await server.get(`/api/v1/summary?${range}`)).toMatchObject({ posts }));

it('counts a post once through a repeat, an edit and a changed time, and not at all once deleted', async () => {
  const range = 'from=2020-01-01&to=2020-01-03';
  const original = post('at://wren/1', '2020-01-01T10:00:00Z');
  await send([original, post('other', '2020-01-01T10:00:30Z')]);
  await send([
    {
      ...post(original.id, '2020-01-02T08:00:00Z', 'They sent a new one, I love it'),
      editedAt: '2020-01-02T08:00:00Z',
    },
  ]);
  await send([original]);

  await countsUp(range, 2);
  expect((await server.get(`/api/v1/posts?${range}`)).posts[1]).toMatchObject({
    text: 'They sent a new one, I love it',
    createdAt: '2020-01-01T10:00:00.000Z',
    status: 'scored',
  });

  expect((await call('DELETE', `/api/v1/posts/shop/${encodeURIComponent(original.id)}`)).status).toBe(204);
  await send([original]);
  await countsUp(range, 1);
});

it('honours a delete that comes before its post', async () => {
  await call('DELETE', '/api/v1/posts/shop/early');
  await send([post('early', '2020-02-01T10:00:00Z')]);
  expect((await server.get('/api/v1/posts?from=2020-02-01&to=2020-02-02')).posts).toEqual([]);
});

it('reports local days across a clock change, each with exactly its posts', async () => {
  const times = ['2021-11-07T03:59:59Z', '2021-11-07T04:00:00Z', '2021-11-08T04:59:59Z', '2021-11-08T05:00:00Z'];
  await send(times.map((time) => post(time, time)));
  const range = 'from=2021-11-06&to=2021-11-10&timeZone=America/New_York';
  await countsUp(range, 4);

  const { points } = await server.get(`/api/v1/timeseries?${range}&step=1d`);
  expect(points.map(({ posts }) => posts)).toEqual([1, 2, 1, 0]);
  expect(points[3].vad).toBeNull();
  const { posts } = await server.get(`/api/v1/posts?from=${points[1].from}&to=${points[1].to}`);
  expect(posts.map(({ id }) => id)).toEqual([times[2], times[1]]);
});

it('pages through a range', async () => {
  await send(['a', 'b', 'c'].map((id) => post(id, '2020-03-01T10:00:00Z')));
  const path = '/api/v1/posts?from=2020-03-01&to=2020-03-02&limit=2';
  const first = await server.get(path);
  const second = await server.get(`${path}&cursor=${first.next}`);
  expect([...first.posts, ...second.posts].map(({ id }) => id)).toEqual(['c', 'b', 'a']);
  expect(second.next).toBeNull();
});

it('pushes a snapshot, then posts, figures and removals', async () => {
  const { socket, frames, frameLike } = await subscribe(server, { lastMs: 3_600_000 });
  await frameLike({ type: 'snapshot', posts: [] });
  await send([post('live'), post('old', '2020-04-01T00:00:00Z')]);
  await frameLike({ type: 'posts', posts: [expect.objectContaining({ id: 'live', status: 'scored' })] });
  await frameLike({ type: 'figures', summary: expect.objectContaining({ posts: 1 }) });
  await call('DELETE', '/api/v1/posts/shop/live');
  await frameLike({ type: 'removed', posts: [{ source: 'shop', id: 'live' }] });
  await frameLike({ type: 'figures', summary: expect.objectContaining({ posts: 0 }) });
  expect(frames[0].type).toBe('snapshot');
  socket.close();
});

it('tells a socket what is wrong with its subscription', async () => {
  const { socket, frameLike } = await subscribe(server, { timeZone: 'Mars/Olympus' });
  await frameLike({ type: 'error', message: expect.stringContaining('timeZone') });
  socket.close();
});

it('tells which words drove a score, when asked', async () => {
  const texts = [
    'The ｋｅｔｔｌｅ &amp; lid came, I am #furious',
    '',
    'Der Kessel ist schon wieder kaputt und niemand antwortet',
  ];
  const { scores } = (await call('POST', '/api/v1/score', { texts, explain: true })).body;
  const [{ emotion, explanation }, ...unscored] = scores;
  expect(explanation).toMatchObject({
    target: emotion,
    text: texts[0],
    summary: expect.stringMatching(/^#furious \+/),
  });
  expect(explanation.words[0]).toMatchObject({ word: '#furious', places: [[32, 40]] });
  expect(explanation.words[0].valence).toBeLessThan(0);
  expect(unscored.map((score) => score.explanation)).toEqual([null, null]);
  expect((await call('POST', '/api/v1/score', { texts })).body.scores[0]).not.toHaveProperty('explanation');
});

it('scores on request without storing', async () => {
  const { body } = await call('POST', '/api/v1/score', { texts: ['What a wonderful day', ''] });
  expect(body.scores.map(({ status }) => status)).toEqual(['scored', 'empty']);
  expect(JSON.stringify(await server.get('/api/v1/posts'))).not.toContain('wonderful');
});

it.each([
  ['GET', '/api/v1/summary?from=soon', undefined, 'from: '],
  ['GET', '/api/v1/summary?form=2020-01-01', undefined, '"form"'],
  ['GET', '/api/v1/posts?emotion=glee', undefined, 'emotion: '],
  ['GET', '/api/v1/posts?cursor=abcd', undefined, 'cursor: '],
  ['POST', '/api/v1/score', { texts: ['fine', 7] }, 'texts.1: '],
  ['POST', '/api/v1/score', { texts: Array(101).fill('fine'), explain: true }, 'texts: at most 100'],
])('answers %s %s with the place of the fault', async (method, path, body, place) => {
  expect(await call(method, path, body)).toEqual({
    status: 400,
    body: { statusCode: 400, message: expect.stringContaining(place) },
  });
});

it('serves health, metrics and its own description', async () => {
  expect(await server.get('/readyz')).toEqual({ status: 'ready' });
  expect(await (await fetch(`${server.url}/metrics`)).text()).toMatch(/^moodwire_engine_info\{engine="cpu"/m);
  const { paths } = await server.get('/api/docs');
  expect(paths['/api/v1/summary'].get.parameters.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['from', 'to', 'q']),
  );
});

it('refuses a second server on the same data folder', async () => {
  const { code, stderr } = await runCli(['serve', '--port', '0', '--data', server.dataDir]);
  expect(code).toBe(1);
  expect(stderr).toMatch(
    new RegExp(`^moodwire: the data folder .* is in use by another server, at ${server.url}.*\n$`),
  );
});

it('keeps and counts what it accepted just before kill -9', async () => {
  const posts = Array.from({ length: 200 }, (_, index) =>
    post(`kept-${index}`, `2020-05-01T10:${10 + (index % 40)}:00Z`),
  );
  expect((await send(posts)).body.accepted).toBe(200);
  await server.kill();
  server = await startServer({ dataDir: server.dataDir });
  await countsUp('from=2020-05-01&to=2020-05-02', 200);
});
