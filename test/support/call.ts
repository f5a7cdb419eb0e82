import { once } from 'node:events';
import { type IncomingHttpHeaders, type IncomingMessage, type OutgoingHttpHeaders, request } from 'node:http';
import { text } from 'node:stream/consumers';

/** Sends `route`, such as "GET /healthz". Unlike fetch, it lets a test set Host and leaves the path as it is spelled. */
export async function call(
  url: string,
  route: string,
  headers: OutgoingHttpHeaders = {},
  body?: unknown,
): Promise<{ status: number; headers: IncomingHttpHeaders; body: string }> {
  const [method, path] = route.split(' ');
  const json = body === undefined ? {} : { 'content-type': 'application/json' };
  const sent = request(url, { method, path, agent: false, headers: { ...json, ...headers } }).end(JSON.stringify(body));
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return { status: response.statusCode!, headers: response.headers, body: await text(response) };
}

export const statusOf = async (...args: Parameters<typeof call>): Promise<number> => (await call(...args)).status;
