import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Alerts } from '#contracts/incidents';
import type { Server } from './server.js';
import { until } from './until.js';

export const SIGNING_KEY = Buffer.from('a signing key that is only for tests');
export const QUICK_ALERTS = {
  MOODWIRE_ALERT_CHECK_SECONDS: '1',
  MOODWIRE_WEBHOOK_SECRETS: `whsec_${SIGNING_KEY.toString('base64')}`,
};

const CALM = ['I love my new %, so happy', 'The % shop opens on Tuesdays', 'My % came in a box'];
const ANGRY = ['I am furious, my % has a swollen battery', 'So angry, I hate this stupid % and its swollen battery'];

/** One post a minute for four hours, up to some minutes ago. */
export function calmPosts(brand: string, untilMinutesAgo = 0): object[] {
  return Array.from({ length: 240 }, (_, index) => ({
    id: `${brand}-calm-${index}`,
    author: `regular${index}`,
    createdAt: new Date(Date.now() - (untilMinutesAgo + index + 0.5) * 60_000).toISOString(),
    text: CALM[index % CALM.length]!.replace('%', brand),
  }));
}

/** Dated on arrival, each by its own author. */
export function angryPosts(brand: string, count: number, first = 0): { id: string; author: string; text: string }[] {
  return Array.from({ length: count }, (_, index) => ({
    id: `${brand}-angry-${first + index}`,
    author: `owner${first + index}`,
    text: `${ANGRY[index % ANGRY.length]!.replace('%', brand)} (order ${1000 + first + index})`,
  }));
}

export function untilWatching(server: Server): Promise<boolean> {
  return until(async () => {
    const { watches } = await server.get<Alerts>('/api/v1/alerts');
    return watches.every(({ learning }) => learning.hours >= 2);
  });
}

export interface Receiver {
  url: string;
  requests: { at: number; headers: IncomingHttpHeaders; body: string; status: number }[];
  /** What it answers from now on. */
  answer: { status: number; headers?: Record<string, string> };
  close(): void;
}

/** A webhook on the loopback address. */
export async function startReceiver(): Promise<Receiver> {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const { status, headers } = receiver.answer;
    receiver.requests.push({ at: Date.now(), headers: request.headers, body, status });
    response.writeHead(status, headers).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const receiver: Receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/secret-path`,
    requests: [],
    answer: { status: 200 },
    close: () => server.close().closeAllConnections(),
  };
  return receiver;
}
