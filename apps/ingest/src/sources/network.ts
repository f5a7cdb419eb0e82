import { on } from 'node:events';
import { WebSocket } from 'ws';
import { LineFramer } from '#formats/rows/framers';
import { tooLarge } from '#formats/limits';
import { messageOf } from '#platform/user-error';
import { SourceFault } from './source.js';

// Faults name only the host: the rest of an address may be a secret.

const USER_AGENT = 'Moodwire';
const LARGEST_PAYLOAD_BYTES = 32_000_000;
const MOST_UNREAD_FRAMES = 256;
/** How long a source rests after a fault that only the operator or the other side can mend. */
const REST_AFTER_FAILURE_MS = 15 * 60_000;

export interface Link {
  signal: AbortSignal;
  /** Silence for this long is a stall. */
  stallMs: number;
  headers?: Record<string, string>;
}

export function failure(message: string, status?: number): SourceFault {
  return new SourceFault(message, { state: 'failed', retryAfterMs: REST_AFTER_FAILURE_MS, status });
}

/** Retry-After is seconds or a date; Mastodon gives a date under a name of its own. */
function askedPauseMs(headers: Headers): number {
  const value = headers.get('retry-after') ?? headers.get('x-ratelimit-reset') ?? '';
  return (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}

function refusal({ host }: URL, { status, headers }: Pick<Response, 'status' | 'headers'>): SourceFault {
  const message = status === 429 ? `${host} asks for fewer requests (HTTP 429)` : `${host} answered HTTP ${status}`;
  return new SourceFault(message, {
    status,
    retryAfterMs: status === 429 || status === 503 ? askedPauseMs(headers) : 0,
  });
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof SourceFault ? error.options.status : undefined;
}

/** Waits for the other side, and puts into words why that failed. The attempt's signal frees what is left waiting. */
async function hear<Answer>({ host }: URL, stallMs: number, answer: Promise<Answer>): Promise<Answer> {
  let timer: NodeJS.Timeout | undefined;
  const stall = new Promise<never>((_, reject) => {
    const fault = (): Error => new SourceFault(`${host} sent nothing for ${stallMs / 1000} s`, { state: 'stalled' });
    timer = setTimeout(() => reject(fault()), stallMs);
  });
  try {
    return await Promise.race([answer, stall]);
  } catch (error) {
    if (error instanceof SourceFault) throw error;
    const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    throw new SourceFault(`The connection to ${host} failed (${cause.code ?? messageOf(cause)})`);
  } finally {
    clearTimeout(timer);
  }
}

async function* heard<Item>(url: URL, stallMs: number, items: AsyncIterable<Item>): AsyncGenerator<Item> {
  const iterator = items[Symbol.asyncIterator]();
  for (let next; !(next = await hear(url, stallMs, iterator.next())).done;) yield next.value;
}

export interface Sent {
  method: 'POST' | 'PUT';
  type: string;
  body: string;
}

/** Follows no redirect, so neither a request nor its token goes anywhere that the operator did not name. */
export function request(url: URL, { signal, stallMs, headers }: Link, sent?: Sent): Promise<Response> {
  const init: RequestInit = {
    signal,
    redirect: 'manual',
    headers: { 'user-agent': USER_AGENT, ...headers, ...(sent && { 'content-type': sent.type }) },
    method: sent?.method,
    body: sent?.body,
  };
  return hear(url, stallMs, fetch(url, init));
}

/** The body of a successful answer. */
async function chunksOf(url: URL, link: Link, response: Response): Promise<AsyncIterable<Uint8Array> | never[]> {
  if (response.ok) return response.body ? heard(url, link.stallMs, response.body) : [];
  await response.body?.cancel();
  throw refusal(url, response);
}

export async function bodyOf(url: URL, link: Link, response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of await chunksOf(url, link, response)) {
    if ((size += chunk.length) > LARGEST_PAYLOAD_BYTES) throw tooLarge(LARGEST_PAYLOAD_BYTES);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function requestJson<Answer>(
  url: URL,
  link: Link,
  schema: { parse(json: unknown): Answer },
  json?: unknown,
): Promise<Answer> {
  const sent: Sent | undefined = json
    ? { method: 'POST', type: 'application/json', body: JSON.stringify(json) }
    : undefined;
  const body = await bodyOf(url, link, await request(url, link, sent));
  try {
    return schema.parse(JSON.parse(body.toString()));
  } catch {
    throw new SourceFault(`${url.host} gave an answer that its protocol does not allow`);
  }
}

const hungUp = ({ host }: URL): SourceFault => new SourceFault(`${host} closed the connection`);

/** Opens an endless answer, and yields its whole lines, or an empty one as a sign of life. It ends in a fault. */
export async function openLines(url: URL, link: Link): Promise<AsyncIterable<string>> {
  const chunks = await chunksOf(url, link, await request(url, link));
  return (async function* () {
    const decoder = new TextDecoder();
    const framer = new LineFramer('\n');
    for await (const chunk of chunks) {
      const lines = framer.push(decoder.decode(chunk, { stream: true }));
      yield* lines.length > 0 ? lines.map(({ text }) => text) : [''];
    }
    throw hungUp(url);
  })();
}

/**
 * Opens a WebSocket, and yields its frames, with an empty one for each ping if `pings` is set. It stops reading from
 * the network while frames go unread, and always ends in a fault.
 */
export async function openSocket(url: URL, link: Link & { pings?: boolean }): Promise<AsyncIterable<string>> {
  link.signal.throwIfAborted();
  const socket = new WebSocket(url, {
    headers: { 'user-agent': USER_AGENT, ...link.headers },
    maxPayload: LARGEST_PAYLOAD_BYTES,
    perMessageDeflate: false,
    // Otherwise one frame of bad bytes would end the connection, and again in every replay.
    skipUTF8Validation: true,
  });
  link.signal.addEventListener('abort', () => socket.terminate());
  if (link.pings) socket.on('ping', () => socket.emit('message', ''));
  const frames = on(socket, 'message', { close: ['close'], highWaterMark: MOST_UNREAD_FRAMES });
  const opened = new Promise((resolve, reject) => {
    socket.on('open', resolve).on('error', reject);
    socket.on('unexpected-response', (_, { statusCode = 0, headers }) =>
      reject(refusal(url, { status: statusCode, headers: new Headers(headers as Record<string, string>) })),
    );
  });
  await hear(url, link.stallMs, opened);
  return (async function* () {
    for await (const [frame] of heard(url, link.stallMs, frames)) yield String(frame);
    throw hungUp(url);
  })();
}

/** Whether `url` is on the site that the operator named: the same host or one below it, and no less secure. */
export function isWithinSite(url: URL, named: URL): boolean {
  const site = named.hostname.replace(/^www\./, '');
  const isSecure = ({ protocol }: URL): boolean => protocol === 'https:' || protocol === 'wss:';
  return `.${url.hostname}`.endsWith(`.${site}`) && url.port === named.port && (isSecure(url) || !isSecure(named));
}

/** A server's own words, cut to fit a report. */
export const quoted = (text: string): string => JSON.stringify(text.slice(0, 200));
