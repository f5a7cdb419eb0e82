import { equal } from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Summary } from '#contracts/figures';
import { pause } from '#platform/repeat';
import { FeedServer } from '../test/sources/feed-server.js';
import { commit, JetstreamServer } from '../test/sources/jetstream-server.js';
import { openLive } from '../test/support/live.js';
import { type Server, startServer } from '../test/support/server.js';
import { until } from '../test/support/until.js';
import { DASHBOARD_VIEW, linesOf, metricOf, postLines } from './load.js';
import { type BenchContext, type Measurement, percentile } from './measurement.js';
import { expectIncident, queriesOver, watchAsUsual } from './monitors.js';

const MINUTES = Number(process.env.MOODWIRE_BENCH_SOAK_MINUTES ?? 30);
const PERIODS = 6;
const EACH_SECOND = { streamed: 50, sent: 50 };
const SOCKETS = 10;
/** On a busy machine the server falls behind its stream. */
const CATCH_UP_MS = 600_000;

interface Sample {
  resident: number;
  heap: number;
  handles: number;
  cpu: number;
  parts: number;
  at: number;
}

/** Counted on the disk, so that parts which a merge has replaced count until they are gone. */
function partsIn(dataDir: string): number {
  const tables = join(dataDir, 'store/data/moodwire');
  return readdirSync(tables)
    .flatMap((table) => readdirSync(join(tables, table)))
    .filter((name) => /\d+_\d+_\d+/.test(name)).length;
}

async function sampleOf(server: Server): Promise<Sample> {
  return {
    resident: await metricOf(server, 'process_resident_memory_bytes'),
    heap: await metricOf(server, 'nodejs_heap_size_used_bytes'),
    handles: await metricOf(server, 'nodejs_active_resources_total'),
    cpu: await metricOf(server, 'process_cpu_seconds_total'),
    parts: partsIn(server.dataDir),
    at: Date.now(),
  };
}

function measurementsOf(samples: Sample[]): Measurement[] {
  const periods = Array.from({ length: PERIODS }, (_, period) =>
    samples.filter((_sample, at) => Math.floor((at * PERIODS) / samples.length) === period),
  );
  const each = (key: keyof Sample, share: number, scale = 1): number[] =>
    periods.map((period) =>
      percentile(
        period.map((sample) => sample[key] / scale),
        share,
      ),
    );
  const cores = periods.map(
    ([first, ...rest]) => ((rest.at(-1)!.cpu - first!.cpu) * 1000) / (rest.at(-1)!.at - first!.at),
  );
  const within = `in each sixth of ${MINUTES} minutes`;
  return [
    { name: `memory, median ${within}`, value: each('resident', 0.5, 1e6), unit: 'MB' },
    { name: `JavaScript heap, least ${within}`, value: each('heap', Number.MIN_VALUE, 1e6), unit: 'MB' },
    { name: `open resources, median ${within}`, value: each('handles', 0.5), unit: '' },
    { name: `parts on the disk, most ${within}`, value: each('parts', 1), unit: '' },
    { name: `CPU ${within}`, value: cores, unit: 'cores' },
  ];
}

/** What analysts ask, over the last five minutes so that each question keeps its size. */
function questionOf(turn: number, searches: string[]): string {
  const [from, to] = [300_000, 0].map((ago) => new Date(Date.now() - ago).toISOString());
  const q = encodeURIComponent(searches[turn % searches.length]!);
  const recent = [`summary?q=${q}`, `posts?q=${q}`, 'timeseries?monitor=m1', 'reasons?monitor=m2', 'triage?limit=20'];
  const paths = [...recent.map((path) => `${path}&from=${from}&to=${to}`), 'summary', 'incidents', 'status'];
  return `/api/v1/${paths[turn % paths.length]}`;
}

export async function run({ tweets, scratch }: BenchContext): Promise<Measurement[]> {
  const [stream, feed] = await Promise.all([new JetstreamServer('v2').start(), new FeedServer().start()]);
  const server = await startServer({
    dataDir: scratch,
    args: ['--source', 'bluesky', '--source', feed.spec],
    env: { MOODWIRE_BLUESKY_URLS: stream.url, MOODWIRE_RSS_INTERVAL_SECONDS: '10' },
  });
  const searches = queriesOver(tweets, 101);
  const samples: Sample[] = [];
  const sockets: Awaited<ReturnType<typeof openLive>>[] = [];
  let [expected, read] = [0, 0];
  const nextText = (): string => tweets[read++ % tweets.length]!;

  const endsAt = Date.now() + MINUTES * 60_000;
  async function every(ms: number, step: (turn: number) => unknown): Promise<void> {
    const startedAt = Date.now();
    for (let turn = 0; Date.now() < endsAt; turn++) {
      await step(turn);
      await pause(Math.max(startedAt + (turn + 1) * ms - Date.now(), 0));
    }
  }

  try {
    await watchAsUsual(server, tweets);
    await until(() => stream.listeners === 1);
    await Promise.all([
      every(1000, (second) => {
        const first = second * EACH_SECOND.streamed;
        for (let n = first; n < first + EACH_SECOND.streamed; n++)
          stream.publish(commit(n, { text: nextText() }, 'create', `did:plc:user${n % 9973}`));
        // One of the posts so far is edited, and one deleted.
        const change = (n: number, record?: object): void =>
          stream.publish(commit(n, record, record ? 'update' : 'delete', `did:plc:user${n % 9973}`));
        change(2 * second + 1, { text: nextText() });
        change(2 * second);
        expected += EACH_SECOND.streamed - 1;
      }),
      every(300_000, (turn) => turn > 0 && stream.drop()),
      every(1000, async (second) => {
        const texts = Array.from({ length: EACH_SECOND.sent }, nextText);
        await postLines(server, linesOf('sent', texts, second * texts.length));
        expected += texts.length;
      }),
      every(10_000, (item) => {
        feed.post(item, item + 1);
        expected++;
      }),
      every(5000, async (turn) => {
        sockets.push(await openLive(server, { ...DASHBOARD_VIEW, monitor: turn % 2 ? `m${turn % 4}` : undefined }));
        if (sockets.length > SOCKETS) sockets.shift()!.terminate();
      }),
      every(3000, (turn) => server.get(questionOf(turn, searches))),
      every(5000, async () => samples.push(await sampleOf(server))),
    ]);
    await until(async () => equal((await server.get<Summary>('/api/v1/summary')).posts, expected), CATCH_UP_MS);
    await expectIncident(server);
    return [...measurementsOf(samples), { name: 'posts at the end, all counted once', value: expected, unit: '' }];
  } finally {
    for (const socket of sockets) socket.terminate();
    await Promise.all([server.stop(), stream.close(), feed.close()]);
  }
}
