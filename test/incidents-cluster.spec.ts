import { describeWithKafka, STARTUP_MS } from './cluster/needs.js';
import { startCluster } from './support/cluster.js';
import { angryPosts, calmPosts, QUICK_ALERTS, startReceiver, untilWatching } from './support/crisis.js';
import { subscribe } from './support/subscribe.js';
import { until } from './support/until.js';

describeWithKafka('incidents with two api servers', [], () => {
  let cluster, webhook, apis;

  beforeAll(async () => {
    webhook = await startReceiver();
    cluster = await startCluster({ ...QUICK_ALERTS, MOODWIRE_WEBHOOK_URLS: webhook.url });
    apis = await Promise.all([cluster.serve('api,scorer,triage,writer'), cluster.serve('api')]);
  }, STARTUP_MS);

  afterAll(async () => {
    await cluster?.stop();
    webhook.close();
  });

  it('reach the dashboards of both, and the webhook once', async () => {
    await apis[0].call('POST', '/api/v1/posts', calmPosts('orbit'));
    await untilWatching(apis[1]);
    const viewers = await Promise.all(apis.map((api) => subscribe(api, { feed: 0, lastMs: 60_000 })));
    await apis[1].call('POST', '/api/v1/posts', angryPosts('orbit', 60));
    for (const { frameLike, socket } of viewers) {
      await frameLike({ type: 'incident' });
      socket.close();
    }

    await until(() => webhook.requests.length > 0);
    const { incidents } = await apis[0].get('/api/v1/incidents');
    expect(incidents).toHaveLength(1);
    await apis[1].call('POST', `/api/v1/incidents/${incidents[0].id}/resolve`);
    const types = () => webhook.requests.map(({ body }) => JSON.parse(body).type);
    await until(() => types().includes('incident.resolved'));
    expect(types()).toEqual(['incident.raised', 'incident.resolved']);
  }, 240_000);
});
