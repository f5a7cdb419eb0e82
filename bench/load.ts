import type { Summary } from '#contracts/figures';
import type { Server } from '../test/support/server.js';
import { until } from '../test/support/until.js';

const BATCH_SIZE = 1000;
const REQUESTS_IN_FLIGHT = 6;

export async function metricOf(server: Server, name: string): Promise<number> {
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  return Number(new RegExp(`^${name} (.+)$`, 'm').exec(metrics)?.[1]);
}

export function linesOf(source: string, texts: string[], firstId: number): string {
  return texts
    .map((text, index) =>
      JSON.stringify({ source, id: String(firstId + index), author: `user${(firstId + index) % 9973}`, text }),
    )
    .join('\n');
}

export async function postLines(server: Server, body: string): Promise<void> {
  const headers = { 'content-type': 'application/x-ndjson' };
  const response = await fetch(`${server.url}/api/v1/posts`, { method: 'POST', headers, body });
  const answer = await response.text();
  if (!response.ok) throw new Error(`The server refused a batch: ${answer}`);
}

/** Posts `texts` as fast as the server takes them. The clock stops when the summary counts them all. */
export async function flood(
  server: Server,
  source: string,
  texts: string[],
): Promise<{ posts: number; seconds: number; cpuSeconds: number }> {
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
  await until(async () => (await counted()) === expected);
  const seconds = (performance.now() - startedAt) / 1000;
  return {
    posts: texts.length,
    seconds,
    cpuSeconds: (await metricOf(server, 'process_cpu_seconds_total')) - cpuBefore,
  };
}
