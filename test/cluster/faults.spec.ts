import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startCluster } from '../support/cluster.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';
import { expectExactly } from './independent-count.js';
import { describeWithKafka, STARTUP_MS } from './needs.js';
import { produce, readTopic } from './plain-client.js';
import { randomFrom, troubledStream } from './troubled-stream.js';

const SEED = process.env.MOODWIRE_TEST_SEED ?? '1';
const POSTS = Number(process.env.MOODWIRE_TEST_POSTS ?? 20_000);
const OUTAGE_MS = Number(process.env.MOODWIRE_TEST_OUTAGE_SECONDS ?? 10) * 1000;
const PATIENCE_MS = OUTAGE_MS + 600_000;
const SENDS_PER_FAULT = 10;

const { records, posts } = troubledStream(SEED, POSTS);
const linesOf = (some) => some.map(({ line }) => line);
const malformedOf = (some) => linesOf(some.filter(({ isMalformed }) => isMalformed));

function split(items, parts) {
  const size = Math.ceil(items.length / parts);
  return Array.from({ length: parts }, (_, part) => items.slice(part * size, (part + 1) * size));
}

/** As a careful client does it: the same request again, until it is accepted. */
async function postOverHttp(currentServer, some) {
  if (some.length === 0) return;
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/x-ndjson' },
    body: linesOf(some).join('\n'),
  };
  await until(async () => {
    const response = await fetch(`${currentServer().url}/api/v1/posts`, request);
    expect({ ok: response.ok, answer: await response.text() }).toMatchObject({ ok: true });
  }, PATIENCE_MS);
}

/** Sends a share of the stream around each fault, which strikes while records are on their way. */
async function sendThrough(faults, { send, currentServer }) {
  const random = randomFrom(`${SEED} faults`);
  for (const [index, share] of split(records, faults.length).entries()) {
    // Most faults meet a pipeline that has recovered from the last one; the others pile up.
    if (random() < 0.7)
      await until(async () => (await currentServer().get('/api/v1/status')).backlog === 0, PATIENCE_MS);
    const [strikeAt, delayMs] = [2 + Math.floor(random() * 5), random() * 100];
    let fault;
    for (const [sent, some] of split(share, SENDS_PER_FAULT).entries()) {
      if (sent === strikeAt) fault = sleep(delayMs).then(faults[index]);
      await send(some);
    }
    await fault;
  }
}

describeWithKafka(`a cluster under faults, seed ${SEED}`, [], () => {
  let cluster;
  beforeAll(async () => {
    cluster = await startCluster({ MOODWIRE_KAFKA_PARTITIONS: '4' });
  }, STARTUP_MS);
  afterAll(() => cluster?.stop());

  it(
    `keeps each of ${POSTS} posts exactly once`,
    async () => {
      const { broker, store } = cluster;
      const running = { ingest: [], scorer: [], triage: [], writer: [], api: [] };
      const joins = (role) => async () => void running[role].push(await cluster.serve(role));
      const leaves = (role) => () => running[role].shift().stop();
      const dies = (role) => async () => {
        await running[role][0].kill();
        await joins(role)();
        running[role].shift();
      };
      const goesAway = (service, ms) => async () => {
        await service.kill();
        await sleep(ms);
        await service.start();
      };
      const currentServer = () => running.api[0];
      async function send(some) {
        const messages = some
          .filter(({ way }) => way !== 'http')
          .map(({ way, key, line }) => ({ key: way === 'keyed' ? key : null, value: line }));
        await Promise.all([
          until(() => produce(broker, 'moodwire.input', messages), PATIENCE_MS),
          postOverHttp(
            currentServer,
            some.filter(({ way }) => way === 'http'),
          ),
        ]);
      }

      await Promise.all(Object.keys(running).map((role) => joins(role)()));
      const faults = [
        dies('ingest'),
        joins('scorer'),
        dies('scorer'),
        dies('triage'),
        joins('writer'),
        dies('writer'),
        goesAway(broker, 0),
        dies('api'),
        leaves('scorer'),
        goesAway(store, OUTAGE_MS),
        leaves('writer'),
      ];
      await sendThrough(faults, { send, currentServer });

      // A producer that tried again may have written a record twice, and each place on the topic is a dead letter.
      const malformed = new Set(malformedOf(records));
      const onTopic = await readTopic(broker, 'moodwire.input');
      const overHttp = malformedOf(records.filter(({ way }) => way === 'http'));
      await expectExactly(currentServer(), {
        posts,
        malformed: [...onTopic.filter((line) => malformed.has(line)), ...overHttp],
      });

      const counts =
        'SELECT (SELECT count() FROM current_posts) AS listed, (SELECT sum(posts) FROM minute_figures) AS summed';
      expect(await store.query(counts)).toEqual([{ listed: posts.length, summed: posts.length }]);
      for (const server of Object.values(running).flat()) await until(() => server.get('/readyz'));
    },
    3 * PATIENCE_MS,
  );
});

describe(`one process under faults, seed ${SEED}`, () => {
  const dataDir = mkdtempSync(join(tmpdir(), 'moodwire-faults-'));
  let server;
  afterAll(async () => {
    await server?.kill();
    rmSync(dataDir, { recursive: true });
  });

  it(
    `keeps each of ${POSTS} posts exactly once`,
    async () => {
      const start = async () => (server = await startServer({ args: ['--engine', 'cpu'], dataDir }));
      const restarts =
        (end, ms = 0) =>
        async () => {
          await server[end]();
          await sleep(ms);
          await start();
        };
      const currentServer = () => server;

      await start();
      // Every service and the store are this one process, so they go away together.
      const faults = [
        restarts('kill'),
        restarts('kill'),
        restarts('stop'),
        restarts('kill', OUTAGE_MS),
        restarts('kill'),
      ];
      await sendThrough(faults, { send: (some) => postOverHttp(currentServer, some), currentServer });
      await expectExactly(server, { posts, malformed: malformedOf(records) });
    },
    3 * PATIENCE_MS,
  );
});
