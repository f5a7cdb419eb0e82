import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import readWorkbook from 'read-excel-file/node';
import { subscribe } from './support/subscribe.js';
import { startServer } from './support/server.js';
import { until } from './support/until.js';

const WEEK = 'from=2026-03-09&to=2026-03-16';
const folder = mkdtempSync(join(tmpdir(), 'moodwire-analyst-'));
let server;
let orbit;

const call = (...request) => server.call(...request);
const countOf = async (view) => (await server.get(`/api/v1/summary?${view}`)).posts;
const listOf = async (view) => (await server.get(`/api/v1/posts?${view}&limit=1000`)).posts;
const download = (query) => fetch(`${server.url}/api/v1/export?${query}`);

function postsOf(name, count, day, fields, textOf) {
  return Array.from({ length: count }, (_, index) => ({
    source: 'shop',
    id: `${name}-${index}`,
    author: `${name}${index % 10}`,
    createdAt: new Date(Date.UTC(2026, 2, day, 8, index)).toISOString(),
    text: textOf(index),
    fields,
  }));
}

beforeAll(async () => {
  const config = join(folder, 'moodwire.yaml');
  writeFileSync(config, 'monitors:\n  - name: Kettles\n    query: kettle*\n');
  server = await startServer({ args: ['--config', config] });
  await call('POST', '/api/v1/posts', [
    ...postsOf('before', 40, 3, { brand: 'Orbit' }, (index) => `My Orbit phone came in box ${100 + index}`),
    ...postsOf('usual', 30, 10, { brand: 'Orbit' }, (index) => `My Orbit phone came in box ${200 + index}`),
    ...postsOf(
      'storm',
      30,
      12,
      { brand: 'Orbit' },
      (index) => `My Orbit phone has a swollen battery ${index % 3} #recall`,
    ),
    ...postsOf('kettle', 19, 11, { brand: 'Kettleco' }, (index) => `These kettles boil, says test ${index}`),
    {
      source: 'shop',
      id: '9007199254740993',
      createdAt: '2026-03-11',
      text: '=SUM(1), "kettle"\nleaks',
      fields: { 'a.b': '@x' },
    },
  ]);
  orbit = (await call('POST', '/api/v1/monitors', { name: 'Orbit', query: 'orbit NEAR/3 phone' })).body;
  await until(async () => (await countOf('')) === 120);
});
afterAll(async () => {
  await server.stop();
  rmSync(folder, { recursive: true });
});

it('covers history with a new, a changed and a configured monitor, and follows new posts', async () => {
  expect(await countOf(`${WEEK}&monitor=${orbit.id}`)).toBe(60);
  expect(await countOf(`${WEEK}&monitor=Kettles`)).toBe(20);

  const { body: made } = await call('POST', '/api/v1/monitors', { name: 'Recall', query: '#recall' });
  await call('PUT', `/api/v1/monitors/${made.id}`, { name: 'Recall', query: '#recall OR toaster' });
  const live = await subscribe(server, { monitor: made.id, from: '2026-01-01' });
  await live.frameLike({ type: 'snapshot', summary: expect.objectContaining({ posts: 30 }) });
  await call(
    'POST',
    '/api/v1/posts',
    ['A toaster', 'A chair'].map((text) => ({ text, id: text, source: 'shop', createdAt: '2026-04-01' })),
  );
  await live.frameLike({
    type: 'posts',
    posts: [expect.objectContaining({ text: 'A toaster', highlights: { title: [], text: [[2, 9]] } })],
  });
  await live.frameLike({ type: 'figures', summary: expect.objectContaining({ posts: 31 }) });

  await call('DELETE', `/api/v1/monitors/${made.id}`);
  await live.frameLike({ type: 'error', message: expect.stringContaining('no monitor') });
  live.socket.close();
});

it('refuses a faulty query with its place, and a name that is taken', async () => {
  expect(await call('POST', '/api/v1/monitors', { name: 'Bad', query: 'orbit (phone' })).toMatchObject({
    status: 400,
    body: { position: 12 },
  });
  expect((await call('POST', '/api/v1/monitors', { name: 'Orbit', query: 'x' })).status).toBe(409);
});

it("compares a field's values, and monitors, with filters that give exactly their posts", async () => {
  const { series } = await server.get(`/api/v1/compare?${WEEK}&by=brand`);
  expect(series.map(({ label, shareOfVoice, summary }) => [label, shareOfVoice, summary.previous.posts])).toEqual([
    ['Orbit', 0.75, 40],
    ['Kettleco', 19 / 80, 0],
    ['', 1 / 80, 0],
  ]);
  for (const { filter, summary } of series)
    expect(await listOf(`${WEEK}&${new URLSearchParams(filter)}`)).toHaveLength(summary.posts);

  const monitors = await server.get(`/api/v1/compare?${WEEK}&monitors=${orbit.id},Kettles&step=1d`);
  expect(monitors.series.map(({ points }) => points.map(({ posts }) => posts))).toEqual([
    [0, 30, 0, 30, 0, 0, 0],
    [0, 0, 20, 0, 0, 0, 0],
  ]);
});

it('names what rose, and not what was always there', async () => {
  const view = `${WEEK}&monitor=${orbit.id}`;
  const reasons = await server.get(`/api/v1/reasons?${view}`);
  expect(reasons).toMatchObject({ posts: 60, authors: 20, copies: 27, baseline: { kind: 'period', posts: 40 } });
  expect(reasons.phrases).toMatchObject([{ value: 'swollen battery', posts: 30, baselinePosts: 0 }]);
  expect(reasons.hashtags).toMatchObject([{ value: 'recall', posts: 30 }]);
  expect(reasons.earliest[0].id).toBe('storm-0');
  expect(new Set(reasons.typical.map(({ text }) => text)).size).toBe(3);
  expect(await listOf(`${view}&q=${encodeURIComponent(reasons.phrases[0].q)}`)).toHaveLength(30);
});

it('mutes an author in a monitor, and a phrase everywhere, until the mutes are lifted', async () => {
  const counts = () => Promise.all([countOf(`${WEEK}&monitor=${orbit.id}`), countOf(WEEK)]);
  const author = await call('POST', '/api/v1/mutes', { kind: 'author', value: '@Usual1', monitor: orbit.id });
  expect(await counts()).toEqual([57, 80]);
  const phrase = await call('POST', '/api/v1/mutes', { kind: 'phrase', value: 'swollen battery' });
  expect(await counts()).toEqual([27, 50]);
  for (const { body } of [author, phrase]) await call('DELETE', `/api/v1/mutes/${body.id}`);
  expect(await counts()).toEqual([60, 80]);
});

it('lets figures, monitors and exports follow a correction, through an edit, and back', async () => {
  const view = `${WEEK}&monitor=Kettles`;
  const emotions = async () => (await server.get(`/api/v1/summary?${view}`)).emotions;
  const before = await emotions();
  const many = await call('POST', '/api/v1/corrections', { emotion: 'fear', where: { q: 'kettles' } });
  const one = await call('POST', '/api/v1/corrections', {
    emotion: 'disgust',
    posts: [{ source: 'shop', id: 'kettle-0' }],
  });
  await call('POST', '/api/v1/posts', [
    { source: 'shop', id: 'kettle-0', text: 'These kettles boil, says test 0', editedAt: '2026-05-01' },
  ]);

  expect([many.body.posts, one.body.posts]).toEqual([19, 1]);
  expect(await listOf(`${view}&q=kettles+emotion:disgust`)).toMatchObject([
    { id: 'kettle-0', correctedFrom: expect.any(String) },
  ]);
  await until(async () => expect((await emotions()).fear).toBeGreaterThanOrEqual(18));
  const examples = (await (await download('view=corrections')).text()).trim().split('\n');
  expect(examples).toHaveLength(20);
  expect(examples.at(-1)).toBe('"These kettles boil, says test 0",disgust');

  await call('DELETE', `/api/v1/corrections/${one.body.id}`);
  expect(await listOf(`${view}&q=kettles+emotion:fear`)).toHaveLength(19);
  await call('DELETE', `/api/v1/corrections/${many.body.id}`);
  await until(async () => expect(await emotions()).toEqual(before));
});

it('exports exact ids, and text that stays text', async () => {
  const text = '=SUM(1), "kettle"\nleaks';
  const csv = await (await download('q=leaks')).text();
  expect(csv).toContain('shop,9007199254740993,');
  expect(csv).toContain(`"'=SUM(1), ""kettle""\nleaks"`);
  expect(await (await download('q=leaks&format=jsonl')).json()).toMatchObject({
    id: '9007199254740993',
    text,
    fields: { 'a.b': '@x' },
  });

  const [{ data }] = await readWorkbook(Buffer.from(await (await download('q=leaks&format=xlsx')).arrayBuffer()));
  expect(Object.fromEntries(data[0].map((name, at) => [name, data[1][at]]))).toMatchObject({
    id: '9007199254740993',
    text,
    'fields.a.b': '@x',
  });
});

it.each([
  ['timeseries&step=1d', 8],
  ['compare&by=brand', 4],
  [`reasons&q=orbit`, 3],
])('exports the view %s', async (view, lines) => {
  expect((await (await download(`${WEEK}&view=${view}`)).text()).trim().split('\n')).toHaveLength(lines);
});

it('keeps notes until they are removed', async () => {
  const { body } = await call('POST', '/api/v1/notes', { time: '2026-03-12T09:00:00+01:00', text: 'Recall announced' });
  expect((await server.get('/api/v1/notes')).notes).toMatchObject([
    { time: '2026-03-12T08:00:00.000Z', text: 'Recall announced' },
  ]);
  await call('DELETE', `/api/v1/notes/${body.id}`);
  expect((await call('DELETE', `/api/v1/notes/${body.id}`)).status).toBe(404);
});
