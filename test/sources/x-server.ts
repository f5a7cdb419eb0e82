import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { MockServer, sendJson } from './mock-server.js';

export const X_TOKEN = 'made-up-x-token';
export const STREAM_PATH = '/2/tweets/search/stream';

export const tweetId = (n: number) => String(1_900_000_000_000_000_000n + BigInt(n));

export function tweetLine(n: number, data = {}, includes = {}) {
  const tweet = {
    id: tweetId(n),
    text: `Kettle ${n} broke`,
    author_id: '7',
    created_at: new Date().toISOString(),
    ...data,
  };
  const users = [{ id: '7', username: 'wren', public_metrics: { followers_count: 31 } }];
  return `${JSON.stringify({ data: tweet, includes: { users, ...includes }, matching_rules: [] })}\r\n`;
}

type Rule = { id?: string; value: string; tag?: string };

export class XServer extends MockServer {
  rules: Rule[] = [];
  /** The statuses that the next stream requests get. */
  streamFaults: number[] = [];
  private readonly lines: string[] = [];
  private readonly streams = new Set<ServerResponse>();

  get url() {
    return `http://${this.host}`;
  }

  override get listeners() {
    return this.streams.size;
  }

  override broadcast(bytes: string | Buffer) {
    for (const stream of this.streams) stream.write(bytes);
  }

  override drop() {
    this.streams.clear();
    super.drop();
  }

  /** Publishes posts numbered from `first` up to `end`. */
  post(first: number, end: number) {
    const lines = Array.from({ length: end - first }, (_, n) => tweetLine(first + n));
    this.lines.push(...lines);
    this.broadcast(lines.join(''));
  }

  protected override async answer(url: URL, request: IncomingMessage, response: ServerResponse) {
    if (request.headers.authorization !== `Bearer ${X_TOKEN}`)
      return sendJson(response, { title: 'Unauthorized' }, 401);
    if (url.pathname !== STREAM_PATH) return sendJson(response, await this.changeRules(request));
    const fault = this.streamFaults.shift();
    if (fault) return sendJson(response, { title: 'No' }, fault);
    response.writeHead(200).flushHeaders();
    if (url.searchParams.has('backfill_minutes')) response.write(this.lines.join(''));
    this.streams.add(response.on('close', () => this.streams.delete(response)));
  }

  private async changeRules(request: IncomingMessage) {
    if (request.method === 'GET') return this.rules.length > 0 ? { data: this.rules } : { meta: { result_count: 0 } };
    const change = (await json(request)) as { add?: Rule[]; delete?: { ids: string[] } };
    const bad = change.add?.find(({ value }) => value.includes('('));
    if (bad) return { errors: [{ value: bad.value, title: 'UnprocessableEntity' }] };
    this.rules = this.rules.filter(({ id }) => !change.delete?.ids.includes(id!));
    this.rules.push(...(change.add ?? []).map((rule) => ({ ...rule, id: `id of ${rule.value}` })));
    return { meta: {} };
  }
}
