import { setTimeout as sleep } from 'node:timers/promises';
import { openLive } from '../test/support/live.js';
import { type Server, startServer } from '../test/support/server.js';
import { flood, linesOf, metricOf, postLines } from './load.js';
import { type BenchContext, type Measurement, percentile, throughput } from './measurement.js';

const WARM_UP_POSTS = 5000;
const STEADY = { postsPerRequest: 20, everyMs: 20, seconds: 20 };

/** From the moment a post was due to be sent to its frame, at 1,000 posts a second. One never seen takes for ever. */
async function frameDelays(server: Server, tweets: string[]): Promise<number[]> {
  const { postsPerRequest, everyMs, seconds } = STEADY;
  const requests = (seconds * 1000) / everyMs;
  const delays = new Array<number>(requests * postsPerRequest).fill(Infinity);
  const dueAt = (request: number): number => startedAt + request * everyMs;
  const socket = await openLive(server, { lastMs: 3_600_000, feed: 1000 }, (frame) => {
    if (frame.type !== 'posts') return;
    for (const { id } of frame.posts)
      delays[Number(id)] = performance.now() - dueAt(Math.floor(Number(id) / postsPerRequest));
  });
  const startedAt = performance.now();
  const answers: Promise<void>[] = [];
  for (let request = 0; request < requests; request++) {
    await sleep(Math.max(dueAt(request) - performance.now(), 0));
    const first = request * postsPerRequest;
    answers.push(postLines(server, linesOf('steady', tweets.slice(first, first + postsPerRequest), first)));
  }
  await Promise.all(answers);
  await sleep(1000);
  socket.close();
  return delays;
}

export async function run({ tweets, scratch, peerPostsPerSecond }: BenchContext): Promise<Measurement[]> {
  const peer = await peerPostsPerSecond();
  const server = await startServer({ dataDir: scratch });
  let peakBytes = 0;
  const sampleMemory = async (): Promise<void> => {
    peakBytes = Math.max(peakBytes, await metricOf(server, 'process_resident_memory_bytes'));
  };
  const sampling = setInterval(() => void sampleMemory(), 1000);
  try {
    await flood(server, 'warm-up', tweets.slice(-WARM_UP_POSTS));
    const delays = await frameDelays(server, tweets);
    const stored = await flood(server, 'flood', tweets);
    return [
      ...throughput('HTTP to stored and counted', stored, peer),
      { name: 'post to WebSocket frame at 1,000 posts/s, median', value: percentile(delays, 0.5), unit: 'ms' },
      { name: 'post to WebSocket frame at 1,000 posts/s, p99', value: percentile(delays, 0.99), unit: 'ms' },
      { name: "the server's peak memory", value: peakBytes / 1e6, unit: 'MB' },
    ];
  } finally {
    clearInterval(sampling);
    await server.stop();
  }
}
