import type { IncomingMessage, ServerResponse } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { MockServer, sendJson } from './mock-server.js';

export const X_TOKEN = 'made-up-x-token';
export const STREAM_PATH = '/2/tweets/search/stream';

const JOBS_PATH = '/2/compliance/jobs';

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
  /** Posts that their authors have deleted, and the ids that each compliance job was asked about. */
  readonly deleted = new Set<string>();
  readonly jobs: string[][] = [];
  /** Replaces parts of every job. */
  jobFault: object = {};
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
    if (url.pathname.startsWith(JOBS_PATH)) return this.comply(url, request, response);
    if (url.pathname !== STREAM_PATH) return sendJson(response, await this.changeRules(request));
    const fault = this.streamFaults.shift();
    if (fault) return sendJson(response, { title: 'No' }, fault);
    response.writeHead(200).flushHeaders();
    if (url.searchParams.has('backfill_minutes')) response.write(this.lines.join(''));
    this.streams.add(response.on('close', () => this.streams.delete(response)));
  }

  private async comply({ pathname }: URL, request: IncomingMessage, response: ServerResponse) {
    if (request.method === 'PUT') this.jobs.push((await text(request)).trim().split('\n'));
    if (pathname.endsWith('/download')) {
      const gone = this.jobs.at(-1)!.filter((id) => this.deleted.has(id));
      const results = [
        { id: tweetId(0), action: 'scrub_geo', reason: 'geo_scrubbed' },
        { id: 'junk', error: 'invalid_id' },
        ...gone.map((id) => ({ id, action: 'delete', reason: 'deleted' })),
      ];
      return void response.end(results.map((result) => `${JSON.stringify(result)}\n`).join(''));
    }
    const job = `${this.url}${JOBS_PATH}/41`;
    const status = request.method === 'POST' ? 'created' : 'complete';
    const data = { id: '41', status, upload_url: `${job}/upload`, download_url: `${job}/download`, ...this.jobFault };
    sendJson(response, { data });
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
