import { join } from 'node:path';
import type { Summary } from '#contracts/figures';
import { openLive } from '../test/support/live.js';
import { type Server, startServer } from '../test/support/server.js';
import { until } from '../test/support/until.js';
import { storeHistory } from './history.js';
import { flood, metricOf } from './load.js';
import { type BenchContext, type Measurement, percentile } from './measurement.js';
import { addMonitors, queriesOver } from './monitors.js';

const STORED_POSTS = Number(process.env.MOODWIRE_BENCH_POSTS ?? 10_000_000);
const DAY_MS = 86_400_000;
const DAYS = 30;
const MONITORS = 100;
const SOCKETS = 500;
const FLOOD_POSTS = 30_000;
const REQUESTS = 20;
const PATIENCE_MS = 1_800_000;

async function ingestRate(server: Server, name: string, tweets: string[]): Promise<number> {
  await flood(server, `${name}-warm-up`, tweets.slice(-4000));
  const { posts, seconds } = await flood(server, name, tweets.slice(0, FLOOD_POSTS));
  return posts / seconds;
}

async function p95(name: string, server: Server, pathOf: (index: number) => string): Promise<Measurement> {
  const times: number[] = [];
  for (let index = 0; index < REQUESTS; index++) {
    const startedAt = performance.now();
    await server.get(`/api/v1/${pathOf(index)}`);
    times.push(performance.now() - startedAt);
  }
  return { name: `${name}, p95`, value: percentile(times, 0.95), unit: 'ms' };
}

async function timeQueries(server: Server, queries: string[], end: number): Promise<Measurement[]> {
  const between = (from: number, to: number): string =>
    `from=${new Date(from).toISOString()}&to=${new Date(to).toISOString()}`;
  const day = (index: number): string => between(end - (index + 1) * DAY_MS, end - index * DAY_MS);
  const last = (days: number): string => between(end - days * DAY_MS, end);
  const search = (index: number): string => `q=${encodeURIComponent(queries[REQUESTS + index]!)}`;
  return [
    await p95("a monitor's charts over 7 days", server, (index) => `timeseries?monitor=m${index}&${last(7)}`),
    await p95("a monitor's charts over 30 days", server, (index) => `timeseries?monitor=m${index}&${last(DAYS)}`),
    await p95("a monitor's newest 50 posts", server, (index) => `posts?monitor=m${index}&limit=50&${last(DAYS)}`),
    await p95("a search's charts over a day", server, (index) => `timeseries?${search(index)}&${day(index)}`),
    await p95("a search's posts over a day", server, (index) => `posts?${search(index)}&${day(index)}`),
    await p95(
      "reasons for a monitor's anger over a day",
      server,
      (index) => `reasons?monitor=m${index}&emotion=anger&${day(index)}`,
    ),
    await p95('reasons for all anger over a day', server, (index) => `reasons?emotion=anger&${day(index)}`),
  ];
}

/** Returns how long the rollups of their history took. */
async function timeBackfill(server: Server, queries: string[]): Promise<number> {
  const startedAt = performance.now();
  await addMonitors(server, queries);
  const lacking = (): Promise<number> => metricOf(server, 'moodwire_monitors_backfilling');
  await until(async () => (await lacking()) > 0);
  await until(async () => (await lacking()) === 0, PATIENCE_MS);
  return (performance.now() - startedAt) / 1000;
}

export async function run({ tweets, scratch }: BenchContext): Promise<Measurement[]> {
  const empty = await startServer();
  const emptyRate = await ingestRate(empty, 'empty', tweets).finally(() => empty.stop());

  const dataDir = join(scratch, 'full');
  const end = Math.floor(Date.now() / 3_600_000) * 3_600_000 - 3_600_000;
  await storeHistory(dataDir, tweets.slice(0, 40_000), STORED_POSTS, { from: end - DAYS * DAY_MS, to: end });
  const server = await startServer({ dataDir });
  try {
    await until(async () => (await server.get<Summary>('/api/v1/summary')).posts === STORED_POSTS, PATIENCE_MS);
    const fullRate = await ingestRate(server, 'full', tweets);
    const queries = queriesOver(tweets, MONITORS);
    const backfillSeconds = await timeBackfill(server, queries);
    const times = await timeQueries(server, queries, end);

    for (let index = 0; index < SOCKETS; index++)
      await openLive(server, { monitor: `m${index % MONITORS}`, lastMs: 3_600_000 });
    const watchedRate = await ingestRate(server, 'watched', tweets);
    return [
      { name: 'stored', value: STORED_POSTS, unit: 'posts' },
      ...times,
      { name: 'ingest into an empty store', value: emptyRate, unit: 'posts/s' },
      { name: 'ingest into the full store', value: (fullRate / emptyRate) * 100, unit: '% of that' },
      {
        name: `the same with ${MONITORS} monitors and ${SOCKETS} sockets`,
        value: (watchedRate / emptyRate) * 100,
        unit: '% of that',
      },
      { name: `history counted for ${MONITORS} new monitors`, value: backfillSeconds, unit: 's' },
      {
        name: "the server's memory at the end",
        value: (await metricOf(server, 'process_resident_memory_bytes')) / 1e6,
        unit: 'MB',
      },
    ];
  } finally {
    await server.stop();
  }
}
