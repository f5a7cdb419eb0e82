import type { IncomingMessage, ServerResponse } from 'node:http';
import { MockServer, sendJson } from './mock-server.js';

export const MASTODON_TOKEN = 'made-up-mastodon-token';
export const STREAM_PATH = '/api/v1/streaming';

/** Beyond what a double holds exactly, as real ones are. */
export const statusId = (n: number) => String(117_000_000_000_000_000n + BigInt(n));

export class MastodonServer extends MockServer {
  statuses: { id: string }[] = [];
  configuration: object = {};
  /** While set, open streams get nothing. */
  stalled = false;
  /** The statuses that the next timeline requests get, in place of a page. */
  timelineFaults: number[] = [];

  get spec() {
    return `mastodon:http://${this.host}`;
  }

  /** Publishes statuses numbered from `first` up to `end`. */
  post(first: number, end: number) {
    for (let n = first; n < end; n++) {
      const account = { acct: 'wren@birds.example', followers_count: 12 };
      const status = {
        id: statusId(n),
        created_at: new Date().toISOString(),
        content: `<p>Tea &amp; rage ${n}</p>`,
        account,
      };
      this.statuses.push(status);
      this.stream('update', JSON.stringify(status));
    }
  }

  edit(n: number, content: string) {
    const status = this.statuses.find(({ id }) => id === statusId(n))!;
    this.stream(
      'status.update',
      JSON.stringify(Object.assign(status, { content, edited_at: new Date().toISOString() })),
    );
  }

  delete(n: number) {
    this.statuses = this.statuses.filter(({ id }) => id !== statusId(n));
    this.stream('delete', statusId(n));
  }

  ping() {
    for (const client of this.sockets.clients) client.ping();
  }

  protected override answer(url: URL, request: IncomingMessage, response: ServerResponse) {
    if (url.pathname === '/api/v2/instance') return sendJson(response, { configuration: this.configuration });
    const fault = this.refuseUpgrade(url, request) ?? this.timelineFaults.shift();
    const reset = { 'x-ratelimit-reset': new Date(Date.now() + 500).toISOString() };
    if (fault) return sendJson(response, { error: 'No' }, fault, reset);
    const after = url.searchParams.get('min_id');
    const limit = Math.min(40, Number(url.searchParams.get('limit') ?? 20));
    const newer = this.statuses.filter(({ id }) => BigInt(id) > BigInt(after ?? 0));
    sendJson(response, (after ? newer.slice(0, limit) : newer.slice(-limit)).reverse());
  }

  protected override refuseUpgrade(_url: URL, { headers }: IncomingMessage) {
    return headers.authorization === `Bearer ${MASTODON_TOKEN}` ? undefined : 401;
  }

  private stream(event: string, payload: string) {
    if (!this.stalled) this.broadcast(JSON.stringify({ stream: ['public'], event, payload }));
  }
}
