import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { log } from '#platform/log';
import { settingsSchema } from '#platform/settings/settings';
import { openKafkaTransport } from '#stream/kafka/kafka-transport';
import { startCluster } from '../support/cluster.js';
import { answersOf, releaseFixtures } from '../support/release-fixtures.js';
import { runCli } from '../support/server.js';
import { until } from '../support/until.js';
import { describeWithKafka, STARTUP_MS } from './needs.js';
import { clientOf, produce } from './plain-client.js';

log.level = 'silent';

describeWithKafka('operating a cluster', [], () => {
  const folder = mkdtempSync(join(tmpdir(), 'moodwire-move-'));
  let cluster;

  beforeAll(async () => {
    cluster = await startCluster({ MOODWIRE_KAFKA_PARTITIONS: '1' });
  }, STARTUP_MS);

  afterAll(async () => {
    await cluster?.stop();
    rmSync(folder, { recursive: true });
  });

  it('takes over all of an embedded store, and gives a backup of its own', async () => {
    const { answers, backup } = releaseFixtures().at(-1);
    const restore = () => runCli(['restore', backup], { env: cluster.store.env });
    expect(await restore()).toMatchObject({ code: 0 });
    const server = await cluster.serve('ingest,scorer,triage,writer,api');
    expect(await answersOf(server)).toMatchObject(answers);
    expect(await restore()).toMatchObject({ code: 1, stderr: expect.stringContaining('holds data') });

    // Two that were deleted, one that is stored, and one that is new.
    const posts = ['4', 'never-seen', '1', 'new'].map((id) => ({ source: 'shop', id, text: 'A kettle, sent later' }));
    await server.call('POST', '/api/v1/posts', posts);
    await server.call('DELETE', '/api/v1/posts/shop/8');
    await server.call('DELETE', '/api/v1/posts/shop/7');
    const { stdout } = await runCli(['backup', join(folder, 'cluster.backup'), '--url', server.url]);
    expect(JSON.parse(stdout)).toMatchObject({ posts: 21 + 1 - 2 });
    expect((await server.get('/api/v1/posts?q=later')).posts).toMatchObject([{ id: 'new' }]);
    await until(async () => (await server.get('/api/v1/summary?monitor=Kettles')).posts === 16 + 1);
    await server.kill();
  }, 240_000);

  it('deletes the old records that every group has read, and no others', async () => {
    const admin = clientOf(cluster.broker).admin();
    const settings = {
      kafka: cluster.broker.address,
      kafkaPrefix: 'own',
      kafkaPartitions: 1,
      kafkaInputTopic: 'theirs',
    };
    const [patient, hasty] = [
      await openKafkaTransport(settingsSchema.parse(settings)),
      await openKafkaTransport(settingsSchema.parse({ ...settings, kafkaReplayHours: 1e-9 })),
    ];
    const topics = ['theirs', 'own.posts', 'own.scored', 'own.assessed'];
    const starts = async () =>
      Promise.all(topics.map(async (topic) => Number((await admin.fetchTopicOffsets(topic))[0].low)));
    const commit = (groupId, topic, offset) =>
      admin.setOffsets({ groupId, topic, partitions: [{ partition: 0, offset: String(offset) }] });
    try {
      await admin.connect();
      for (const topic of topics) await produce(cluster.broker, topic, Array(5).fill({ value: 'a record' }));
      await Promise.all([
        commit('own.ingest.input', 'theirs', 5),
        commit('own.scorer.posts', 'own.posts', 4),
        commit('own.triage.scored', 'own.scored', 5),
        commit('warehouse', 'own.scored', 2),
      ]);

      await patient.forgetRead();
      expect(await starts()).toEqual([0, 0, 0, 0]);
      await hasty.forgetRead();
      expect(await starts()).toEqual([0, 4, 2, 0]);
    } finally {
      await Promise.all([admin.disconnect(), patient.close(), hasty.close()]);
    }
  }, 240_000);
});
