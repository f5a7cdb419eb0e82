import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '#platform/log';
import { settingsSchema } from '#platform/settings/settings';
import { InProcessTransport } from '#stream/in-process-transport';
import { openKafkaTransport } from '#stream/kafka/kafka-transport';
import { startKafka } from '../support/kafka.js';
import { freePort } from '../support/service.js';
import { until } from '../support/until.js';
import { describeWithKafka, STARTUP_MS } from './needs.js';
import { clientOf, produce } from './plain-client.js';
import {
  arrival,
  arrivals,
  collectInto,
  gate,
  idsOf,
  recounted,
  SCORER,
  transportContract,
} from './transport-contract.js';

const SESSION_MS = 6000;
const PASSWORD = 'a-password-for-tests';

const onFirstPartition = (values) => values.map((value) => ({ partition: 0, value }));

log.level = 'silent';

describe('the in-process transport', () => transportContract(async () => new InProcessTransport()));

describeWithKafka('the Kafka transport', ['openssl'], () => {
  let broker, admin, folder, securePort;
  let tests = 0;
  let prefix;
  const opened = [];

  async function open(settings = {}) {
    const defaults = { kafka: broker.address, kafkaPrefix: prefix, kafkaPartitions: 3, kafkaSessionMs: SESSION_MS };
    opened.push(await openKafkaTransport(settingsSchema.parse({ ...defaults, ...settings })));
    return opened.at(-1);
  }

  const hasMembers = (groupId, count) =>
    until(async () => {
      const [group] = (await admin.describeGroups([`${prefix}.${groupId}`])).groups;
      return group.state === 'Stable' && group.members.length === count;
    });

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'moodwire-tls-'));
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=broker -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', `${request} -keyout key.pem -out cert.pem`.split(' '), { cwd: folder, stdio: 'ignore' });
    const pems = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(folder, name)));
    writeFileSync(join(folder, 'store.pem'), Buffer.concat(pems));
    securePort = await freePort();
    const [listener, modules] = ['listener.name.sasl_ssl', 'org.apache.kafka.common.security'];
    broker = await startKafka({
      formatArgs: `--add-scram SCRAM-SHA-512=[name=wren,password=${PASSWORD}]`,
      properties: (port, controllerPort) => [
        `listeners=PLAINTEXT://127.0.0.1:${port},CONTROLLER://127.0.0.1:${controllerPort},SASL_SSL://127.0.0.1:${securePort}`,
        'sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512',
        `${listener}.plain.sasl.jaas.config=${modules}.plain.PlainLoginModule required user_wren="${PASSWORD}";`,
        `${listener}.scram-sha-512.sasl.jaas.config=${modules}.scram.ScramLoginModule required;`,
        `${listener}.ssl.keystore.type=PEM`,
        `${listener}.ssl.keystore.location=${join(folder, 'store.pem')}`,
      ],
    });
    admin = clientOf(broker).admin();
    await admin.connect();
  }, STARTUP_MS);

  beforeEach(() => void (prefix = `test${++tests}`));
  afterEach(() => Promise.all(opened.splice(0).map((transport) => transport.close())));
  afterAll(async () => {
    await admin?.disconnect();
    await broker?.remove();
    rmSync(folder, { recursive: true });
  });

  describe('by the contract', () => transportContract(open));

  it('handles nothing twice while members join and leave, or work for longer than a session', async () => {
    const transport = await open();
    const handled = [];
    const reached = gate();
    await transport.send('posts', arrivals(600));
    const stopFirst = await transport.consume('posts', { ...SCORER, maxSize: 10 }, async (batch) => {
      reached.open();
      await sleep(handled.length === 0 ? SESSION_MS * 1.3 : 50);
      handled.push(...batch);
    });
    await reached.opened;
    await transport.consume('posts', { ...SCORER, maxSize: 10 }, (batch) =>
      sleep(50).then(() => collectInto(handled)(batch)),
    );
    await until(() => handled.length >= 200);
    await stopFirst();
    await transport.settled();
    expect(idsOf(handled)).toEqual(idsOf(arrivals(600)));
  });

  it('gets through its work even if every batch costs it its session', async () => {
    const transport = await open();
    const handled = [];
    await transport.send('posts', arrivals(5));
    await transport.consume('posts', SCORER, async (batch) => {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SESSION_MS * 1.3);
      handled.push(...batch);
    });
    await until(async () => (await transport.backlog()) === 0);
    expect(idsOf(handled)).toEqual([0, 1, 2, 3, 4]);
  });

  it("lets no later event overtake a post's failing one", async () => {
    const transport = await open();
    const texts = [];
    let failures = 1;
    await transport.send(
      'posts',
      ['create', 'edit', 'edit again'].map((text) => arrival(1, text)),
    );
    await transport.consume('posts', { ...SCORER, maxSize: 1, concurrency: 3 }, async ([{ post }]) => {
      if (failures-- > 0) throw new Error('not yet');
      texts.push(post.text);
    });
    await transport.settled();
    expect(texts).toEqual(['create', 'edit', 'edit again']);
  });

  it('keeps a job where it is when another member joins', async () => {
    const transport = await open();
    const signals = [];
    await transport.runOnce('recount', async (signal) => void signals.push(signal));
    await until(() => signals.length === 1);
    await transport.runOnce('recount', async (signal) => void signals.push(signal));
    await hasMembers('once.recount', 2);
    expect(signals.map((signal) => signal.aborted)).toEqual([false]);
  });

  it('turns what it cannot read on its own topics into dead letters', async () => {
    const transport = await open();
    const [handled, letters] = [[], []];
    const lines = [
      JSON.stringify(arrival(1)),
      '{"cut',
      '{"text":"meant for the input topic"}',
      JSON.stringify(arrival(2)),
    ];
    await produce(broker, `${prefix}.posts`, onFirstPartition(lines));
    await transport.consume('posts', SCORER, collectInto(handled));
    await transport.consume('dead-letters', { ...SCORER, group: 'writer' }, collectInto(letters));
    await transport.settled();

    expect(idsOf(handled)).toEqual([1, 2]);
    const letter = (position, reason) => ({
      origin: `kafka:${prefix}.posts`,
      position: `0/${position}`,
      stage: 'scorer',
      reason: expect.stringContaining(reason),
      bytes: Buffer.from(lines[position]).toString('base64'),
      receivedAt: expect.any(String),
    });
    expect(letters).toEqual([letter(1, 'not JSON'), letter(2, 'not a message of the posts topic')]);
  });

  it("reads a transactional producer's messages to the end", async () => {
    const transport = await open();
    const records = [];
    await until(() => produce(broker, `${prefix}.input`, onFirstPartition(['one', 'two']), prefix));
    await transport.consume('input', { ...SCORER, group: 'ingest' }, collectInto(records));
    await transport.settled();
    expect(records.map(({ bytes }) => bytes.toString()).sort()).toEqual(['one', 'two']);
  });

  // The broker compresses these again with the Java client's code, whose framing differs from librdkafka's.
  it.each(['gzip', 'snappy', 'lz4', 'zstd'])('reads %s as Java producers write it', async (codec) => {
    const configEntries = [{ name: 'compression.type', value: codec }];
    await admin.createTopics({ topics: [{ topic: `${prefix}.input`, configEntries }], waitForLeaders: false });
    const transport = await open();
    const records = [];
    const lines = Array.from({ length: 3000 }, (_, serial) => `The kettle of order ${serial} sings. `.repeat(5));
    await produce(broker, `${prefix}.input`, onFirstPartition(lines));
    await transport.consume('input', { ...SCORER, group: 'ingest', maxSize: 1000 }, collectInto(records));
    await transport.settled();
    expect(records.map(({ bytes }) => bytes.toString())).toEqual(lines);
  });

  it('carries an update that is larger than any one message', async () => {
    const transport = await open();
    const updates = [];
    const posts = Array.from({ length: 1000 }, (_, id) => ({ source: 'shop', id: String(id).padEnd(9000, '-') }));
    await transport.consume('updates', { ...SCORER, group: undefined }, collectInto(updates));
    await transport.send('updates', [{ type: 'removed', posts }]);
    await until(() => updates.flatMap((update) => update.posts).length === posts.length);
    expect(updates.flatMap((update) => update.posts)).toEqual(posts);
  });

  it('makes its topics under the names and retention that were set', async () => {
    await open({ kafkaScoredTopic: 'feelings', kafkaRetentionHours: 20 });
    const retentionOf = async (name) => {
      const { resources } = await admin.describeConfigs({
        resources: [{ type: 2, name, configNames: ['retention.ms'] }],
      });
      return Number(resources[0].configEntries[0].configValue);
    };
    expect(await retentionOf('feelings')).toBe(20 * 3_600_000);
    expect(await retentionOf(`${prefix}.updates`)).toBe(600_000);
  });

  it('refuses a ready-made topic that would reject a large post', async () => {
    await admin.createTopics({ topics: [{ topic: `${prefix}.posts` }], waitForLeaders: false });
    await expect(open()).rejects.toThrow(`${prefix}.posts needs max.message.bytes`);
  });

  describe('with TLS and SASL', () => {
    const secure = (settings) =>
      open({
        kafka: `127.0.0.1:${securePort}`,
        kafkaCaFile: join(folder, 'cert.pem'),
        kafkaSasl: 'plain',
        kafkaUser: 'wren',
        kafkaPassword: PASSWORD,
        ...settings,
      });

    it.each(['plain', 'scram-sha-512'])('works with %s', async (kafkaSasl) => {
      const transport = await secure({ kafkaSasl });
      const handled = [];
      await transport.consume('posts', SCORER, collectInto(handled));
      await transport.send('posts', arrivals(2));
      await transport.settled();
      expect(idsOf(handled)).toEqual([0, 1]);
    });

    it('names a wrong password as the cause, without repeating it', async () => {
      const { message } = await secure({ kafkaPassword: 'mistyped-password' }).catch((error) => error);
      expect(message).toMatch(/^Cannot use Kafka at .*authentication failed/);
      expect(message).not.toContain('mistyped');
    });

    it('refuses a certificate that it was not told to trust', async () => {
      await expect(secure({ kafkaCaFile: undefined, kafkaTls: true })).rejects.toThrow(/self.signed certificate/);
    });
  });

  it('says so while the broker is away, gives up its turn, and carries on when it is back', async () => {
    const transport = await open();
    const [handled, updates, signals] = [[], [], []];
    await transport.consume('posts', SCORER, collectInto(handled));
    await transport.consume('updates', { ...SCORER, group: undefined }, collectInto(updates));
    await transport.runOnce('recount', async (signal) => void signals.push(signal));
    await transport.send('updates', [recounted(10)]);
    await until(() => signals.length === 1 && updates.length === 1);

    await broker.kill();
    await expect(transport.backlog()).rejects.toThrow();
    await expect(transport.send('posts', [arrival(1)])).rejects.toThrow();
    await until(() => signals[0].aborted);
    await broker.start();

    await until(() => transport.send('posts', [arrival(2)]));
    await until(() => transport.send('updates', [recounted(11)]));
    await until(() => signals.length === 2 && handled.length > 0 && updates.length > 1);
    expect(idsOf(handled)).toEqual([2]);
    expect(updates).toEqual([recounted(10), recounted(11)]);
  }, 240_000);
});
