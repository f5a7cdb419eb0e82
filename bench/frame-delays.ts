import { setTimeout as sleep } from 'node:timers/promises';
import type { Summary } from '#contracts/figures';
import { openLive } from '../test/support/live.js';
import type { Server } from '../test/support/server.js';
import { until } from '../test/support/until.js';
import { DASHBOARD_VIEW, linesOf, postLines } from './load.js';

/** 1,000 posts a second. The posts of the warm-up are not timed. */
const STEADY = { postsPerRequest: 20, everyMs: 20, warmUpSeconds: 5, seconds: 30 };

/**
 * Milliseconds from the moment each post was due to be sent to its frame, on a socket that shows all posts and on one
 * that shows `monitor`. A post that is never seen takes for ever.
 */
export async function frameDelays(
  server: Server,
  tweets: string[],
  monitor: string,
): Promise<{ all: number[]; monitored: number[] }> {
  const { postsPerRequest, everyMs, warmUpSeconds, seconds } = STEADY;
  const bodies = Array.from({ length: ((warmUpSeconds + seconds) * 1000) / everyMs }, (_, request) => {
    const first = request * postsPerRequest;
    const source = request * everyMs < warmUpSeconds * 1000 ? 'ramp' : 'steady';
    return linesOf(source, tweets.slice(first, first + postsPerRequest), first);
  });
  const dueAt = (request: number): number => startedAt + request * everyMs;

  async function watch(filter: { monitor?: string }): Promise<() => Promise<number[]>> {
    const delays = new Map<string, number>();
    // A frame has room for a second's posts, so that each one can be timed.
    const socket = await openLive(server, { ...DASHBOARD_VIEW, ...filter, feed: 1000 }, (frame) => {
      for (const { source, id } of frame.type === 'posts' ? frame.posts : []) {
        if (source === 'steady' && !delays.has(id))
          delays.set(id, performance.now() - dueAt(Math.floor(Number(id) / postsPerRequest)));
      }
    });
    return async () => {
      const search = new URLSearchParams({ ...filter, q: 'source:steady' });
      const { posts } = await server.get<Summary>(`/api/v1/summary?${search}`);
      await until(() => delays.size >= posts, 3000).catch(() => undefined);
      socket.close();
      return [...delays.values(), ...new Array<number>(posts - delays.size).fill(Infinity)];
    };
  }

  const [all, monitored] = await Promise.all([watch({}), watch({ monitor })]);
  const startedAt = performance.now();
  const answers: Promise<void>[] = [];
  for (const [request, body] of bodies.entries()) {
    if (dueAt(request) > performance.now()) await sleep(dueAt(request) - performance.now());
    answers.push(postLines(server, body));
  }
  await Promise.all(answers);
  return { all: await all(), monitored: await monitored() };
}
