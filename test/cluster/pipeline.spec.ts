import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import WebSocket from 'ws';
import { packagePath } from '#platform/package-path';
import { startCluster } from '../support/cluster.js';
import { kcat } from '../support/kafka.js';
import { runCli } from '../support/server.js';
import { until } from '../support/until.js';
import { allPages } from './independent-count.js';
import { describeWithKafka, STARTUP_MS } from './needs.js';

/** In the order of their numbers in Kafka's record format. */
const CODECS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'];
const ATTRIBUTES_BYTE = 22;
const FEED =
  '<rss version="2.0"><channel><title>Gazette</title><item><guid>1</guid><title>Kettles recalled</title></item></channel></rss>';

describeWithKafka('a cluster', ['kcat'], () => {
  let cluster, feed, ingests, writer, api, otherApi;
  let feedRequests = 0;

  const produce = (records, args = []) =>
    kcat(
      cluster.broker,
      ['-P', '-t', 'moodwire.input', ...args],
      records.map((record) => JSON.stringify(record)).join('\n'),
    );
  const storedFrom = (source, count) =>
    until(async () => {
      const posts = (await allPages(api, '/api/v1/posts?limit=1000', 'posts')).filter((post) => post.source === source);
      expect(posts).toHaveLength(count);
      return posts;
    });

  beforeAll(async () => {
    feed = createServer((_, response) => (feedRequests++, response.end(FEED))).listen(0, '127.0.0.1');
    await once(feed, 'listening');
    const source = { MOODWIRE_SOURCE: `rss:http://127.0.0.1:${feed.address().port}/feed` };
    cluster = await startCluster({ MOODWIRE_KAFKA_PARTITIONS: String(CODECS.length) });
    // All at once, so that they race to make the topics and to migrate.
    [writer, api, otherApi, ...ingests] = await Promise.all([
      cluster.serve('scorer,triage,writer'),
      cluster.serve('api'),
      cluster.serve('api'),
      cluster.serve('ingest', source),
      cluster.serve('ingest', source),
    ]);
  }, STARTUP_MS);

  afterAll(async () => {
    await cluster?.stop();
    feed?.close();
  });

  it.each(CODECS)('scores what kcat produces with codec %s', async (codec) => {
    const partition = CODECS.indexOf(codec);
    const posts = Array.from({ length: 40 }, (_, id) => ({
      source: codec,
      id,
      text: 'I am so happy with this kettle',
    }));
    await produce(posts, ['-z', codec, '-p', String(partition), '-X', 'linger.ms=500', '-X', 'batch.num.messages=40']);

    // A producer may quietly leave a batch uncompressed, so look at what the broker holds.
    const segment = join(cluster.broker.folder, `logs/moodwire.input-${partition}/00000000000000000000.log`);
    expect(CODECS[readFileSync(segment)[ATTRIBUTES_BYTE] & 7]).toBe(codec);
    for (const post of await storedFrom(codec, 40)) expect(post.status).toBe('scored');
  });

  it('reads tweets as X sends them', async () => {
    const data = {
      id: '9007199254740993',
      text: 'Tea &amp; rage',
      created_at: '2024-03-09T21:00:00.000Z',
      author_id: '7',
    };
    await produce([
      { data: { ...data, edit_history_tweet_ids: [data.id] }, matching_rules: [{ id: '1', tag: 'tea' }] },
    ]);
    expect(await storedFrom('x', 1)).toMatchObject([{ id: data.id, text: 'Tea & rage', createdAt: data.created_at }]);
  });

  it.each(['scored', 'assessed'])(
    "publishes a post's events on %s in order, as plain JSON under its key",
    async (topic) => {
      const post = { source: topic, id: '41' };
      const edit = { ...post, text: 'It broke, I am furious', editedAt: '2024-03-09T21:00:00Z' };
      await produce([{ ...post, text: 'Lovely kettle' }, edit, { type: 'delete', ...post }], ['-k', 'any']);
      await until(async () => {
        const lines = (await kcat(cluster.broker, ['-C', '-t', `moodwire.${topic}`, '-e', '-f', '%k\t%s\n'])).split(
          '\n',
        );
        const values = lines
          .filter((line) => line.startsWith(`${topic}\u001f41\t`))
          .map((line) => JSON.parse(line.split('\t')[1]));
        expect(values).toMatchObject([
          { type: 'post', post: { text: 'Lovely kettle', status: 'scored' } },
          { type: 'post', post: { text: edit.text, vad: { valence: expect.any(Number) } } },
          { type: 'delete', ...post },
        ]);
      });
    },
  );

  it("shows every update to every api server's browsers", async () => {
    const browsers = [api, otherApi].map((server) => {
      const socket = new WebSocket(`${server.url.replace('http', 'ws')}/api/v1/live`);
      const frames = [];
      socket.on('open', () => socket.send(JSON.stringify({ type: 'subscribe', lastMs: 600_000 })));
      socket.on('message', (frame) => frames.push(JSON.parse(frame)));
      return { socket, frames };
    });
    await until(() => browsers.every(({ frames }) => frames.some(({ type }) => type === 'snapshot')));
    await produce(['1', '2', '3'].map((id) => ({ source: 'live', id, text: 'What a day' })));
    for (const { socket, frames } of browsers) {
      const shown = () => frames.flatMap((frame) => (frame.type === 'posts' ? frame.posts : []));
      await until(() => shown().filter(({ source }) => source === 'live').length === 3);
      socket.terminate();
    }
  });

  it('runs a source in one of two ingest workers', async () => {
    await until(async () =>
      (await api.get('/api/v1/posts?limit=1000')).posts.some(({ title }) => title === 'Kettles recalled'),
    );
    expect(feedRequests).toBe(1);
  });

  it('keeps a record that it cannot read, and replays it with a mapping', async () => {
    const record = { ref: 7, body: 'The lid fell off' };
    await produce([record]);
    const command = async (...args) => (await runCli(['dead-letters', ...args, '--url', api.url])).stdout;
    await until(async () => (await api.get('/api/v1/status')).deadLetters === 1);
    expect(JSON.parse(await command('list'))).toMatchObject({
      origin: 'kafka:moodwire.input',
      position: expect.stringMatching(/^\d\/\d+$/),
      record: JSON.stringify(record),
    });
    const onTopic = JSON.parse(await kcat(cluster.broker, ['-C', '-t', 'moodwire.dead-letters', '-e']));
    expect(Buffer.from(onTopic.bytes, 'base64').toString()).toBe(JSON.stringify(record));

    expect(JSON.parse(await command('replay', '--text', 'body', '--id', 'ref'))).toEqual({ replayed: 1, remaining: 0 });
    expect(await storedFrom('kafka', 1)).toMatchObject([{ id: '7', text: record.body }]);
  });

  it("reads the operator's own JSON by a field mapping", async () => {
    await Promise.all(ingests.map((ingest) => ingest.stop()));
    await produce([{ ref: 'r1', review: { body: 'Slow to boil', at: 1710018000 }, by: 'wren', region: 'north' }]);
    await until(async () =>
      expect(await (await fetch(`${writer.url}/metrics`)).text()).toContain(
        'moodwire_kafka_lag{topic="input",group="ingest"} 1\n',
      ),
    );
    await cluster.serve('ingest', {
      MOODWIRE_INPUT_SOURCE: 'reviews',
      MOODWIRE_INPUT_TEXT: 'review.body',
      MOODWIRE_INPUT_ID: 'ref',
      MOODWIRE_INPUT_TIME: 'review.at',
      MOODWIRE_INPUT_AUTHOR: 'by',
    });
    expect(await storedFrom('reviews', 1)).toMatchObject([
      {
        id: 'r1',
        text: 'Slow to boil',
        author: 'wren',
        createdAt: '2024-03-09T21:00:00.000Z',
        fields: { region: 'north' },
      },
    ]);
  });

  it("gives the API's counts to the SQL in the manual", async () => {
    const manual = readFileSync(packagePath('docs/cluster.md'), 'utf8');
    const queries = [...manual.matchAll(/^SELECT [^;]*(?=;)/gm)].map(([sql]) => sql);
    expect(queries).toHaveLength(2);
    await until(async () => {
      const { posts } = await api.get('/api/v1/summary');
      for (const sql of queries) {
        expect((await cluster.store.query(sql)).reduce((sum, row) => sum + row.total, 0)).toBe(posts);
      }
    });
  });

  it('is alive but not ready while the store is away, and logs no password', async () => {
    const statusOf = async (path) => (await fetch(api.url + path)).status;
    await cluster.store.kill();
    expect([await statusOf('/healthz'), await statusOf('/readyz')]).toEqual([200, 503]);
    await cluster.store.start();
    await until(() => api.get('/readyz'));
    const password = cluster.store.env.MOODWIRE_CLICKHOUSE_PASSWORD;
    if (password) expect(api.stderr() + writer.stderr()).not.toContain(password);
  });
});
