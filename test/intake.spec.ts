import { gzipSync } from 'node:zlib';
import { type Server, startServer } from './support/server.js';
import { until } from './support/until.js';

let server: Server;
beforeAll(async () => (server = await startServer()));
afterAll(() => server.stop());

async function send(path, body, type = 'application/json', method = 'POST') {
  const response = await fetch(`${server.url}/api/v1/${path}`, { method, body, headers: { 'content-type': type } });
  return { status: response.status, ...(await response.json()) };
}
const upload = (path, body) => send(path, body, 'application/octet-stream');
const lines = (records) =>
  records.map((record) => (typeof record === 'string' ? record : JSON.stringify(record))).join('\n');
const stored = async (source) =>
  (await server.get('/api/v1/posts?limit=500')).posts
    .filter((post) => post.source === source)
    .sort((a, b) => a.id.localeCompare(b.id));
const letters = async () => JSON.stringify(await server.get('/api/v1/dead-letters'));

describe('POST /api/v1/posts', () => {
  it('has stored the good posts when it answers, and gives the place of each bad one', async () => {
    const good = (id) => ({ source: 'mixed', id, text: 'The kettle leaks' });
    const body = lines([
      good('1'),
      '{"text": "cut',
      { text: 7 },
      '',
      { id: '4' },
      { ...good('5'), createdAt: 'soon' },
      good('6'),
    ]);
    expect(await send('posts', body, 'application/x-ndjson')).toEqual({
      status: 200,
      accepted: 2,
      rejected: [
        { index: 1, reason: expect.stringContaining('malformed JSON') },
        { index: 2, reason: '"text" must be a string, not a number' },
        { index: 3, reason: '"text" is missing' },
        { index: 4, reason: 'the time "soon" is not a date' },
      ],
    });
    expect(await stored('mixed')).toMatchObject([{ id: '1', status: 'scored' }, { id: '6' }]);
    const before = await letters();
    expect(before).toContain('is not a date');
    await send('posts', body, 'application/x-ndjson');
    expect((await letters()).length).toBe(before.length);
  });

  it('keeps the posts on both sides of a malformed item of an array', async () => {
    const body =
      '[{"source":"array","id":9007199254740993,"text":"a"},{"text":oops},{"source":"array","id":2,"text":"\\ud83d b"}]';
    expect(await send('posts', body)).toMatchObject({ status: 200, accepted: 2, rejected: [{ index: 1 }] });
    expect(await stored('array')).toMatchObject([{ id: '2', text: '\ufffd b' }, { id: '9007199254740993' }]);
  });

  it.each([
    ['', /empty/],
    ['not json', /record 0: malformed JSON/],
    ['[{"id": "1"}]', /record 0: "text" is missing/],
  ])('answers 400 when nothing is good: %s', async (body, message) => {
    expect(await send('posts', body)).toMatchObject({
      status: 400,
      accepted: 0,
      message: expect.stringMatching(message),
    });
  });

  it('says where an oversized body passes the limit, and keeps what came before', async () => {
    const body = lines([
      { source: 'large', id: '1', text: 'a' },
      { text: 'x'.repeat(300_000) },
      { text: 'x'.repeat(24e6) },
    ]);
    expect(await send('posts', body, 'application/x-ndjson')).toMatchObject({
      status: 413,
      accepted: 1,
      rejected: [
        { index: 1, reason: expect.stringContaining('200,000 characters') },
        { index: 2, reason: 'the body is larger than 16 MB; nothing from this record on was read' },
      ],
    });
    expect(await stored('large')).toHaveLength(1);
  });

  it('counts the same hundred posts once, with or without ids', async () => {
    const posts = Array.from({ length: 100 }, (_, at) => ({
      source: 'replay',
      id: at % 2 ? at : undefined,
      text: `Post ${at}`,
    }));
    for (const body of [JSON.stringify(posts), gzipSync(lines(posts))])
      expect((await send('posts', body)).accepted).toBe(100);
    expect(await stored('replay')).toHaveLength(100);
  });

  it('shows a post with an impossible time at its arrival', async () => {
    const times = ['1970-01-01T00:00:00Z', '2099-01-01T00:00:00Z', '2015-02-24T00:00:00Z'];
    await send('posts', JSON.stringify(times.map((createdAt, id) => ({ source: 'clock', id, createdAt, text: 'a' }))));
    const posts = await stored('clock');
    expect(posts.map((post) => post.createdAt)).toEqual([
      posts[0].receivedAt,
      posts[1].receivedAt,
      '2015-02-24T00:00:00.000Z',
    ]);
  });

  it('applies edits and deletes', async () => {
    const post = (id, text, editedAt?) => ({ source: 'edits', id, text, editedAt });
    const created = [post('1', 'first'), post('2', 'second')];
    await send('posts', JSON.stringify(created));
    await send(
      'posts',
      JSON.stringify([post('1', 'edited', '2026-12-23T05:00:00Z'), { type: 'delete', source: 'edits', id: '2' }]),
    );
    await send('posts', JSON.stringify(created));
    expect(await stored('edits')).toMatchObject([{ id: '1', text: 'edited' }]);
  });
});

describe('an upload', () => {
  const file =
    'Kettle report\n\nid;Message;Date\n1;It leaks;01/02/2015 10:00\n2;Lovely;03/02/2015 10:00\n2;Lovely;03/02/2015 10:00\n3;Late;soon\n';
  const query = 'name=kettles.csv&source=upload&dateOrder=dmy&timezone=Europe/Berlin';

  it('is previewed without storing anything, and the preview names what is ambiguous', async () => {
    expect(await upload('imports/preview?name=kettles.csv', file)).toMatchObject({
      status: 200,
      columns: ['id', 'Message', 'Date'],
      problem: { option: 'dateOrder' },
    });
    expect(await upload(`imports/preview?${query}`, file)).toMatchObject({
      format: 'CSV',
      found: { text: 'Message', id: 'id', time: 'Date' },
      posts: [{ id: '1', createdAt: '2015-02-01T09:00:00.000Z' }, {}, {}],
      rejections: [{ line: 7 }],
      problem: null,
    });
    expect(await stored('upload')).toEqual([]);
  });

  it('is previewed from its start, however long it is', async () => {
    const { posts } = await upload('imports/preview?name=a.txt', 'The kettle leaks\n'.repeat(500_000));
    expect(posts).toHaveLength(5);
  });

  it('is summed up, listed and undone, and can then be imported again', async () => {
    const summary = await upload(`imports?${query}`, file);
    expect(summary).toMatchObject({
      status: 200,
      read: 4,
      new: 2,
      alreadyThere: 1,
      rejected: 1,
      timezone: 'Europe/Berlin',
    });
    expect(await letters()).toContain('file:kettles.csv');
    await send('posts', JSON.stringify({ source: 'upload', id: '2', text: 'Lovely' }));

    expect(await send(`imports/${summary.id}`, undefined, 'text/plain', 'DELETE')).toEqual({ status: 200, removed: 1 });
    expect(await stored('upload')).toMatchObject([{ id: '2' }]);
    expect((await server.get('/api/v1/imports')).imports).toMatchObject([{ id: summary.id, state: 'undone' }]);
    expect(await letters()).not.toContain('file:kettles.csv');

    expect(await upload(`imports?${query}`, gzipSync(file))).toMatchObject({ new: 1, alreadyThere: 2 });
    await until(async () =>
      expect((await server.get('/api/v1/summary?from=2015-02-01T00:00:00Z&to=2015-02-10T00:00:00Z')).posts).toBe(2),
    );
  });

  it('stores nothing of a file that is cut short', async () => {
    const packed = gzipSync(Array.from({ length: 60_000 }, (_, at) => `Post number ${at}\n`).join(''));
    const answer = await upload('imports?name=a.txt.gz&source=cut', packed.subarray(0, -20));
    expect(answer).toMatchObject({ status: 400, message: expect.stringContaining('cut short') });
    expect(await stored('cut')).toEqual([]);
  });

  it('is refused, with nothing stored, when it unpacks past the limit', async () => {
    const packed = Buffer.concat(Array(101).fill(gzipSync('a\n'.repeat(5e6))));
    const answer = await upload('imports?name=a.txt.gz&source=huge', packed);
    expect(answer).toMatchObject({ status: 413, message: expect.stringContaining('1,000 MB') });
    expect(await stored('huge')).toEqual([]);
  });
});
