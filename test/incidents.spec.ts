import { createHmac } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FeedServer } from './sources/feed-server.js';
import { angryPosts, calmPosts, QUICK_ALERTS, SIGNING_KEY, startReceiver, untilWatching } from './support/crisis.js';
import { startServer } from './support/server.js';
import { subscribe } from './support/subscribe.js';
import { until } from './support/until.js';

const MONITORS = ['orbit', 'flooded', 'imported', 'replayed', 'drained'];
const dataDir = mkdtempSync(join(tmpdir(), 'moodwire-incidents-'));
let server, webhook, slack, feed, crisis;

const send = async (posts) => expect((await server.call('POST', '/api/v1/posts', posts)).body.rejected).toEqual([]);
const incidents = async (query = '') => (await server.get(`/api/v1/incidents?${query}`)).incidents;
const noticesAt = ({ requests }) => requests.filter(({ status }) => status === 200).map(({ body }) => JSON.parse(body));

async function serve(env = {}) {
  const addresses = { MOODWIRE_WEBHOOK_URLS: webhook.url, MOODWIRE_SLACK_URLS: slack.url };
  server = await startServer({ dataDir, env: { ...QUICK_ALERTS, ...addresses, ...env } });
}

beforeAll(async () => {
  [webhook, slack, feed] = await Promise.all([startReceiver(), startReceiver(), new FeedServer().start()]);
  await serve();
});

afterAll(async () => {
  await server.stop();
  await Promise.all([webhook.close(), slack.close(), feed.close()]);
  rmSync(dataDir, { recursive: true });
});

// The tests follow one crisis, in order.
it('watches all posts until there is a monitor, and says that it has learnt nothing', async () => {
  const learning = { stage: 'starting', hours: 0, posts: 0 };
  expect(await server.get('/api/v1/alerts')).toEqual({
    watches: [{ id: 'all', name: 'All posts', sensitivity: 'normal', thresholds: [], learning }],
    destinations: [
      { name: 'Slack 1', fault: null },
      { name: 'Webhook 1', fault: null },
    ],
  });

  for (const query of MONITORS) await server.call('POST', '/api/v1/monitors', { name: `<!channel> ${query}`, query });
  await send(MONITORS.flatMap((brand) => calmPosts(brand, brand === 'drained' ? 50 : 0)));
  await untilWatching(server);
  const { watches } = await server.get('/api/v1/alerts');
  expect(watches.map(({ learning }) => learning.stage)).toEqual(MONITORS.map(() => 'learning-day'));
});

it("raises one incident for a crisis, and none for one author's flood, an import, a replay or a backlog", async () => {
  webhook.answer = { status: 503 };
  const live = await subscribe(server, { feed: 0, lastMs: 60_000 });
  const rows = angryPosts('imported', 80).map(({ text }) => `"${text}"`);
  const upload = await fetch(`${server.url}/api/v1/imports?name=undated.csv`, {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream' },
    body: ['text', ...rows].join('\n'),
  });
  expect(upload.ok).toBe(true);
  const yesterday = new Date(Date.now() - 30 * 3_600_000).toISOString();
  await send([
    ...angryPosts('flooded', 80).map((post) => ({ ...post, author: 'troll' })),
    ...calmPosts('replayed'),
    ...angryPosts('replayed', 80).map((post) => ({ ...post, createdAt: yesterday })),
    ...calmPosts('drained')
      .slice(0, 50)
      .map(({ id, author, text }) => ({ id: `${id}-late`, author, text })),
  ]);
  await send(angryPosts('orbit', 60));

  await live.frameLike({ type: 'incident' });
  live.socket.close();
  // By the time that a notice has been sent, the check that raised it is long over.
  await until(() => slack.requests.length > 0);
  const raised = await incidents();
  expect(raised).toEqual([expect.objectContaining({ name: '<!channel> orbit', emotion: 'anger', status: 'open' })]);
  [crisis] = raised;
  const [signal] = crisis.history[0].signals;
  const counted = await server.get(`/api/v1/summary?monitor=${crisis.monitor}&from=${signal.from}&to=${signal.to}`);
  expect(signal).toMatchObject({ observed: counted.emotions.anger, authors: counted.emotions.anger, fixed: false });
  expect(signal.expected).toBeLessThan(signal.observed / 5);
});

it('tells Slack in plain text', () => {
  const [{ body }] = slack.requests;
  expect(body).not.toContain('<!channel>');
  expect(JSON.parse(body)).toMatchObject({ text: '&lt;!channel&gt; orbit: anger is up', unfurl_links: false });
  expect(body).toContain('swollen battery');
});

it('explains it with phrases and three posts, and forgets a post that is deleted', async () => {
  const { reasons } = await server.get(`/api/v1/incidents/${crisis.id}`);
  expect(reasons.phrases.map(({ value }) => value)).toContain('swollen battery');
  expect(reasons.typical).toHaveLength(3);
  const [{ source, id, text }] = reasons.typical;
  await server.call('DELETE', `/api/v1/posts/${source}/${id}`);
  expect(JSON.stringify(await server.get(`/api/v1/incidents/${crisis.id}`))).not.toContain(text);
});

it('finds the same crisis in a backtest, and nothing when it is off', async () => {
  const backtest = (query) => server.get(`/api/v1/incidents/backtest?${query}`);
  expect((await backtest(`monitor=${crisis.monitor}`)).incidents).toEqual([
    expect.objectContaining({ title: crisis.title }),
  ]);
  expect((await backtest('q=orbit&sensitivity=off')).incidents).toEqual([]);
  expect((await backtest('q=flooded')).incidents).toEqual([]);
  expect(await backtest('q=nothing')).toMatchObject({ from: null, incidents: [] });
});

it('retries a webhook through a crash under one id, signed, and repeats nothing that arrived', async () => {
  await until(async () =>
    expect((await server.get('/api/v1/alerts')).destinations).toEqual([
      { name: 'Slack 1', fault: null },
      { name: 'Webhook 1', fault: 'It answered 503' },
    ]),
  );
  expect(server.stderr()).not.toContain('secret-path');
  await server.kill();
  webhook.answer = { status: 200 };
  await serve({ MOODWIRE_SOURCE: feed.spec, MOODWIRE_RSS_INTERVAL_SECONDS: '1', MOODWIRE_ALERT_OUTAGE_SECONDS: '2' });

  const ofCrisis = ({ body }) => body.includes(crisis.id);
  const { headers, body } = await until(
    () => webhook.requests.filter(ofCrisis).find(({ status }) => status === 200) ?? false,
  );
  expect(headers['webhook-id']).toBe(webhook.requests[0].headers['webhook-id']);
  const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
  expect(headers['webhook-signature']).toBe(`v1,${createHmac('sha256', SIGNING_KEY).update(signed).digest('base64')}`);
  expect(JSON.parse(body)).toMatchObject({ type: 'incident.raised', data: { incident: { id: crisis.id } } });
  expect(slack.requests.filter(ofCrisis)).toHaveLength(1);
  expect(await incidents(`monitor=${crisis.monitor}`)).toHaveLength(1);
}, 180_000);

it('is acknowledged, then resolved', async () => {
  const answer = (action, id = crisis.id) => server.call('POST', `/api/v1/incidents/${id}/${action}`);
  expect((await answer('acknowledge')).body).toMatchObject({ status: 'acknowledged' });
  await answer('acknowledge');
  const { history } = (await answer('resolve')).body;
  expect(history.map(({ type }) => type)).toEqual(['raised', 'acknowledged', 'resolved']);
  expect((await answer('acknowledge')).status).toBe(409);
  expect((await answer('resolve', 'unknown')).status).toBe(404);
  await until(() =>
    noticesAt(webhook).some(({ type, data }) => type === 'incident.resolved' && data.incident.id === crisis.id),
  );
});

it('raises an incident on a fixed threshold for a monitor without history', async () => {
  const { id } = (await server.call('POST', '/api/v1/monitors', { name: 'Recalls', query: 'recall' })).body;
  const put = (threshold) => server.call('PUT', '/api/v1/alerts/Recalls', { thresholds: [threshold] });
  expect((await put({ measure: 'posts', minutes: 60, posts: 3, share: 0.5 })).status).toBe(400);
  expect((await put({ measure: 'posts', minutes: 60, posts: 3 })).status).toBe(200);
  await send(angryPosts('recall', 3));
  await until(async () =>
    expect(await incidents('monitor=Recalls')).toEqual([
      expect.objectContaining({
        summary: expect.stringMatching(/^Volume: 3 posts in \d+ minutes: past a fixed threshold/),
      }),
    ]),
  );

  await server.call('DELETE', `/api/v1/monitors/${id}`);
  const [{ id: incident }] = await incidents(`monitor=${id}`);
  await until(async () =>
    expect(await server.get(`/api/v1/incidents/${incident}`)).toMatchObject({ status: 'resolved', reasons: null }),
  );
});

it('raises an incident for a source that fails, and resolves it when the source returns', async () => {
  const ofFeed = async () => (await incidents()).find(({ name }) => name.startsWith('rss:'));
  feed.faults = Array(1000).fill({ status: 503, headers: { 'retry-after': '1' } });
  await until(async () => expect(await ofFeed()).toMatchObject({ kind: 'source', status: 'open' }));
  feed.faults = [];
  await until(async () => expect(await ofFeed()).toMatchObject({ status: 'resolved' }));
});
