import type { WebSocket } from 'ws';
import { MockServer } from './mock-server.js';

export const WREN = 'did:plc:madeupwren';
const COLLECTION = 'app.bsky.feed.post';
const V2_PATH = '/xrpc/network.bsky.jetstream.subscribeEvents';

type Body = { did: string; commit?: object; account?: object };
type Logged = Body & { seq: number; timeMs: number };

export const uriOf = (rkey: string | number, did = WREN) => `at://${did}/${COLLECTION}/${rkey}`;

export function commit(rkey: string | number, record?: object, operation = record ? 'create' : 'delete', did = WREN) {
  return { did, commit: { operation, collection: COLLECTION, rkey: String(rkey), record } };
}

/** Jetstream. A legacy host knows only times; the others number their events, from a number of their own. */
export class JetstreamServer extends MockServer {
  log: Logged[] = [];
  refusing = false;
  /** While set, open connections get nothing. */
  stalled = false;
  /** How far before the cursor every replay begins. */
  overshootMs = 0;

  constructor(
    private readonly protocol: 'legacy' | 'v1' | 'v2',
    public nextSeq = 7000,
  ) {
    super();
  }

  get url() {
    return `ws://${this.host}${this.protocol === 'v2' ? V2_PATH : '/subscribe'}`;
  }

  get cursors() {
    return this.requests.map(({ url }) => Number(url.searchParams.get('cursor')));
  }

  publish(body: Body, timeMs = Date.now()) {
    const event = { ...body, seq: this.nextSeq++, timeMs };
    this.log.push(event);
    if (!this.stalled) this.broadcast(this.frameOf(event));
  }

  /** Publishes posts numbered from `first` up to `end`. */
  post(first: number, end: number, timeMs?: number) {
    for (let n = first; n < end; n++) this.publish(commit(n, { text: `Kettle number ${n} died again` }), timeMs);
  }

  protected override refuseUpgrade({ searchParams }: URL) {
    const cursor = Number(searchParams.get('cursor') ?? Infinity);
    if (this.refusing) return 503;
    if (this.protocol !== 'v2') return searchParams.get('wantedCollections') === COLLECTION ? undefined : 400;
    const expired = cursor < (this.log[0]?.seq ?? 0);
    return expired || searchParams.has('wantedCollections') || !searchParams.has('collections') ? 400 : undefined;
  }

  protected override connected(client: WebSocket, { searchParams }: URL) {
    const cursor = Number(searchParams.get('cursor') ?? Infinity);
    const bySeq = cursor < 1e15 && this.protocol !== 'legacy';
    for (const event of this.stalled ? [] : this.log) {
      const wanted = bySeq ? event.seq >= cursor : (event.timeMs + this.overshootMs) * 1000 >= cursor;
      if (wanted) client.send(this.frameOf(event));
    }
  }

  private frameOf({ seq, timeMs, did, commit, account }: Logged) {
    const kind = commit ? 'commit' : 'account';
    if (this.protocol !== 'v2') {
      const cursor = this.protocol === 'v1' ? seq : undefined;
      return JSON.stringify({ did, time_us: timeMs * 1000, cursor, kind, commit, account });
    }
    const $type = `network.bsky.jetstream.subscribeEvents#${kind}`;
    const time = new Date(timeMs).toISOString().replace('Z', '000Z');
    return JSON.stringify({ $type: 'message', payload: { $type, seq, did, time, ...commit, account } });
  }
}
