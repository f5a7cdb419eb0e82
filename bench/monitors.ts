import { THRESHOLD_MINUTES } from '#contracts/alert-terms';
import { tokensOf } from '#store/search/terms';
import type { Server } from '../test/support/server.js';
import { until } from '../test/support/until.js';

const USUAL_MONITORS = 10;

/** Of three shapes, on words that are common but not the commonest: each finds around one post in a hundred. */
export function queriesOver(tweets: string[], count: number): string[] {
  const counts = new Map<string, number>();
  for (const { word } of tweets.flatMap(tokensOf)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const words = [...counts].filter(([word]) => /^[a-z]{4,}$/.test(word) && word !== 'near').sort((a, b) => b[1] - a[1]);
  return Array.from({ length: count }, (_, index) => {
    const [a, b, c] = words.slice(20 + index * 3).map(([word]) => word);
    return [`${a} OR ${b}*`, `(${a} OR ${b}) NOT ${c}`, `${a} OR ${b} NEAR/5 (the OR ${c})`][index % 3]!;
  });
}

async function change(server: Server, method: string, path: string, body: object): Promise<void> {
  const answer = await server.call(method, `/api/v1/${path}`, body);
  if (answer.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(answer.body)}`);
}

/** They are named m0, m1 and so on. */
export async function addMonitors(server: Server, queries: string[]): Promise<void> {
  for (const [index, query] of queries.entries())
    await change(server, 'POST', 'monitors', { name: `m${index}`, query });
}

/** A team's monitors, each watched for incidents. The first has a threshold that any benchmark's load passes. */
export async function watchAsUsual(server: Server, tweets: string[]): Promise<void> {
  await addMonitors(server, queriesOver(tweets, USUAL_MONITORS));
  const thresholds = [{ measure: 'posts', minutes: THRESHOLD_MINUTES[0], posts: 50 }];
  await change(server, 'PUT', 'alerts/m0', { thresholds });
}

/** Shows that the monitors were counted and watched all along. */
export async function expectIncident(server: Server): Promise<void> {
  await until(async () => (await server.get<{ incidents: unknown[] }>('/api/v1/incidents')).incidents.length > 0);
}
