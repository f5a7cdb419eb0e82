import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import type { Summary } from '#contracts/figures';
import { openLive } from '../test/support/live.js';
import type { Server } from '../test/support/server.js';
import { until } from '../test/support/until.js';
import type { Timing } from './measurement.js';

export interface Wording {
  title?: string;
  text: string;
}

/** What the dashboard subscribes to while posts arrive. */
export const DASHBOARD_VIEW = { lastMs: 900_000, feed: 100 };

const BATCH_SIZE = 1000;
const REQUESTS_IN_FLIGHT = 6;

export async function metricOf(server: Server, name: string): Promise<number> {
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  return Number(new RegExp(`^${name} (.+)$`, 'm').exec(metrics)?.[1]);
}

export function linesOf(source: string, texts: (string | Wording)[], firstId: number): string {
  const lines = texts.map((text, index) => {
    const id = firstId + index;
    const wording = typeof text === 'string' ? { text } : text;
    return JSON.stringify({ source, id: String(id), author: `user${id % 9973}`, ...wording });
  });
  return lines.join('\n');
}

/** Not through `fetch`, which takes several times the CPU from the server's cores. */
export async function postLines(server: Server, body: string): Promise<void> {
  const headers = { 'content-type': 'application/x-ndjson' };
  const sent = request(`${server.url}/api/v1/posts`, { method: 'POST', headers }).end(body);
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const answer = await textOf(response);
  if (response.statusCode !== 200) throw new Error(`The server refused a batch: ${answer}`);
}

/** Keeps two dashboards' sockets open meanwhile: one on all posts, and one on the first monitor. */
export async function whileViewed<Result>(server: Server, work: () => Promise<Result>): Promise<Result> {
  const sockets = await Promise.all(
    [undefined, 'm0'].map((monitor) => openLive(server, { ...DASHBOARD_VIEW, monitor })),
  );
  return work().finally(() => sockets.forEach((socket) => socket.close()));
}

/** Posts `texts` as fast as the server takes them. The clock stops when the summary counts them all. */
export async function flood(
  server: Server,
  source: string,
  texts: (string | Wording)[],
): Promise<Timing & { trailSeconds: number }> {
  const bodies: string[] = [];
  for (let start = 0; start < texts.length; start += BATCH_SIZE) {
    bodies.push(linesOf(source, texts.slice(start, start + BATCH_SIZE), start));
  }
  const counted = async (): Promise<number> => (await server.get<Summary>('/api/v1/summary')).posts;
  const expected = (await counted()) + texts.length;
  const cpuBefore = await metricOf(server, 'process_cpu_seconds_total');
  const startedAt = performance.now();
  const queue = bodies.values();
  await Promise.all(
    Array.from({ length: REQUESTS_IN_FLIGHT }, async () => {
      for (const body of queue) await postLines(server, body);
    }),
  );
  const storedAt = performance.now();
  await until(async () => (await counted()) === expected);
  const seconds = (performance.now() - startedAt) / 1000;
  return {
    posts: texts.length,
    seconds,
    trailSeconds: seconds - (storedAt - startedAt) / 1000,
    cpuSeconds: (await metricOf(server, 'process_cpu_seconds_total')) - cpuBefore,
  };
}
