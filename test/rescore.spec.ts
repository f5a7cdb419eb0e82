import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeModel } from '#affect/model/model-folder';
import { modelId } from '#affect/model/manifest';
import { loadModel } from '#affect/pool/runner';
import { allPages } from './cluster/independent-count.js';
import { describeWithKafka, STARTUP_MS } from './cluster/needs.js';
import { startCluster } from './support/cluster.js';
import { angryPosts, calmPosts, QUICK_ALERTS, untilWatching } from './support/crisis.js';
import { runCli, startServer } from './support/server.js';
import { subscribe } from './support/subscribe.js';
import { until } from './support/until.js';

const folder = mkdtempSync(join(tmpdir(), 'moodwire-rescore-'));
const modelDir = join(folder, 'model');
let shipped, grumpy;

/** The second model finds anger in everything. */
beforeAll(async () => {
  const model = await loadModel({});
  shipped = modelId(model.manifest);
  model.manifest.name = 'grumpy';
  model.manifest.heads[0].cuts[0] = 1e-12;
  grumpy = modelId((await writeModel(modelDir, model)).manifest);
});
afterAll(() => rmSync(folder, { recursive: true }));

const inMarch = (day, second = 0) => new Date(Date.UTC(2026, 2, day, 0, 0, second)).toISOString();
const happyPosts = (count, day) =>
  Array.from({ length: count }, (_, at) => ({
    source: 'shop',
    id: `${day}-${at}`,
    createdAt: inMarch(day, at >> 1),
    text: 'I love this kettle, so happy',
  }));
const rescore = (server, ...args) => runCli(['rescore', '--url', server.url, ...args]);
const send = async (server, posts) =>
  expect((await server.call('POST', '/api/v1/posts', posts)).body.rejected).toEqual([]);
const postsOf = (server, query) => allPages(server, `/api/v1/posts?limit=10000&${query}`, 'posts');
const expectFigures = (server, query, figures) =>
  until(async () => expect(await server.get(`/api/v1/summary?${query}`)).toMatchObject(figures));

// The tests follow one store through a change of model, in order.
describe('moodwire rescore', () => {
  const dataDir = join(folder, 'data');
  const FIRST_DAY = 'from=2026-03-01&to=2026-03-02';
  const SECOND_DAY = 'from=2026-03-02&to=2026-03-03';
  let server, before, importId, story;

  beforeAll(async () => {
    server = await startServer({ dataDir });
    const at = { source: 'shop', createdAt: inMarch(1, 30) };
    await send(server, [
      ...happyPosts(3, 1),
      {
        ...at,
        id: 'full',
        author: 'wren',
        lang: 'en',
        followers: 7,
        editedAt: inMarch(1, 90),
        kind: 'reply',
        parentId: '1-0',
        text: 'Lovely #kettle https://shop.example/k',
        fields: { region: 'north' },
      },
      {
        ...at,
        id: 'news',
        title: 'Kettles recalled after fires',
        text: 'Owners are scared, the maker said on Monday.',
      },
      { ...at, id: 'foreign', text: 'Der Kessel ist schon wieder kaputt und niemand antwortet' },
      ...happyPosts(2100, 2),
      ...[1, 2, 3].flatMap((copy) =>
        calmPosts('orbit').map((post) => ({ ...post, id: `${post.id}-${copy}`, author: `${post.author}-${copy}` })),
      ),
      ...calmPosts('canary'),
    ]);
    const upload = await fetch(`${server.url}/api/v1/imports?name=week.csv`, {
      method: 'POST',
      headers: { 'content-type': 'application/octet-stream' },
      body: `created_at,text\n${inMarch(1, 40)},What a wonderful week`,
    });
    importId = (await upload.json()).id;
    await server.call('POST', '/api/v1/corrections', { emotion: 'sadness', posts: [{ source: 'shop', id: '1-1' }] });
    story = (await server.get(`/api/v1/triage?${FIRST_DAY}`)).stories.find(({ lead }) => lead.id === 'news').id;
    await server.call('POST', `/api/v1/triage/${story}/verdict?${FIRST_DAY}`, { by: 'Wren', verdict: 'true' });
    for (const query of ['orbit', 'canary']) await server.call('POST', '/api/v1/monitors', { name: query, query });
    before = await postsOf(server, FIRST_DAY);
    await server.stop();
    server = await startServer({ dataDir, args: ['--model', modelDir], env: QUICK_ALERTS });
  }, 240_000);
  afterAll(() => server.stop());

  it('leaves stored scores with the name of their model, until it is asked', async () => {
    expect(await postsOf(server, FIRST_DAY)).toEqual(before);
    const { stdout } = await rescore(server, '--to', '2026-03-02', '--dry-run');
    expect(JSON.parse(stdout)).toEqual({ model: shipped, posts: before.length, inUse: false });
  });

  it('changes the scores of its range and nothing else, and shows none of the posts as new', async () => {
    const live = await subscribe(server, { from: '2026-03-01', to: '2026-03-02' });
    const { code, stdout } = await rescore(server, '--from', '2026-03-01', '--to', '2026-03-02');
    expect([code, JSON.parse(stdout)]).toEqual([0, { rescored: before.length, skipped: 0, model: grumpy }]);

    const after = await postsOf(server, FIRST_DAY);
    const apartFromEmotion = ({ emotion, emotions, correctedFrom, model, ...rest }) => rest;
    expect(after.map(apartFromEmotion)).toEqual(before.map(apartFromEmotion));
    expect(new Set(after.map(({ model }) => model))).toEqual(new Set([grumpy]));
    expect(after.find(({ id }) => id === 'news').news).not.toBeNull();
    expect(after.find(({ id }) => id === '1-1')).toMatchObject({ emotion: 'sadness', correctedFrom: 'anger' });
    expect((await server.get(`/api/v1/triage/${story}?${FIRST_DAY}`)).decision).toMatchObject({ verdict: 'true' });

    const figures = { posts: before.length, emotions: { anger: before.length - 2, sadness: 1, joy: 0 } };
    await until(() => expect(live.frames.findLast(({ type }) => type === 'figures').summary).toMatchObject(figures));
    expect(live.frames.filter(({ type }) => type === 'posts')).toEqual([]);
    live.socket.close();
    await expectFigures(server, SECOND_DAY, { emotions: { joy: 2100 } });
  });

  it('leaves an imported post with its import', async () => {
    expect((await server.call('DELETE', `/api/v1/imports/${importId}`)).body).toMatchObject({ removed: 1 });
  });

  it('goes on after an interruption, and gives way to edits and deletes that race with it', async () => {
    const range = { from: '2026-03-02', to: '2026-03-03' };
    const raced = happyPosts(2100, 2).filter((_, at) => at % 100 === 99);
    const [firstPage] = await Promise.all([
      server.call('POST', '/api/v1/rescore', range),
      ...raced.map(async (post, at) => {
        if (at % 2) await server.call('DELETE', `/api/v1/posts/shop/${post.id}`);
        else await send(server, [{ ...post, text: 'Edited since', editedAt: inMarch(5) }]);
      }),
    ]);
    expect(firstPage.body.next).not.toBeNull();

    const args = ['--from', range.from, '--to', range.to];
    const { rescored, skipped } = JSON.parse((await rescore(server, ...args)).stdout);
    expect(rescored).toBeLessThanOrEqual(100);
    expect(rescored + skipped).toBe(2090);
    const posts = await postsOf(server, SECOND_DAY);
    expect(posts.filter(({ model }) => model === grumpy)).toHaveLength(2090);
    expect(posts.filter(({ text }) => text === 'Edited since')).toHaveLength(11);
    await expectFigures(server, SECOND_DAY, { posts: 2090, emotions: { anger: 2090 } });
    expect(JSON.parse((await rescore(server, ...args)).stdout)).toMatchObject({ rescored: 0, skipped: 2090 });
  });

  it('raises no incident where it turns the last minutes angry, while new posts still do', async () => {
    await untilWatching(server);
    await rescore(server, '--from', new Date(Date.now() - 30 * 60_000).toISOString());
    await until(async () => (await server.get('/api/v1/summary?monitor=orbit')).emotions.anger > 50);
    await send(server, angryPosts('canary', 60));
    const raised = async () => (await server.get('/api/v1/incidents')).incidents.map(({ name }) => name);
    await until(async () => (await raised()).includes('canary'));
    expect(await raised()).toEqual(['canary']);
  });

  it('names a time that it cannot read', async () => {
    const { code, stderr } = await rescore(server, '--from', 'last week');
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^moodwire: .*from: expected a time such as.*\n$/)]);
  });
});

describeWithKafka('moodwire rescore in a cluster', [], () => {
  let cluster, api, stages;

  beforeAll(async () => {
    cluster = await startCluster({ MOODWIRE_KAFKA_PARTITIONS: '2' });
    [api, stages] = await Promise.all([
      cluster.serve('api', { MOODWIRE_MODEL: modelDir }),
      cluster.serve('scorer,triage,writer'),
    ]);
  }, STARTUP_MS);
  afterAll(() => cluster?.stop());

  it('stops while a scorer has another model, and rescores once it has the same', async () => {
    await send(api, happyPosts(50, 1));
    await expectFigures(api, '', { emotions: { joy: 50 } });
    const refused = await rescore(api);
    expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining(`a scorer uses the model ${shipped}`)]);

    await stages.stop();
    await cluster.serve('scorer,triage,writer', { MOODWIRE_MODEL: modelDir });
    expect(JSON.parse((await rescore(api)).stdout)).toEqual({ rescored: 50, skipped: 0, model: grumpy });
    await expectFigures(api, '', { posts: 50, emotions: { anger: 50 } });
  }, 240_000);
});
