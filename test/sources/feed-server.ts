import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { MockServer } from './mock-server.js';

export const LAST_MODIFIED = 'Wed, 23 Dec 2026 04:26:39 GMT';

type Fault = 'stall' | 'cut' | { status: number; headers?: OutgoingHttpHeaders; body?: string };

export class FeedServer extends MockServer {
  items: string[] = [];
  /** What the next requests get, in place of the feed. */
  faults: Fault[] = [];
  unchangedAnswers = 0;
  private version = 0;

  get spec() {
    return `rss:http://${this.host}/feed.xml`;
  }

  /** Publishes items numbered from `first` up to `end`. */
  post(first: number, end: number, timeMs = Date.now()) {
    for (let n = first; n < end; n++) {
      this.add(`<guid>https://news.example/${n}</guid><title>Kettle recall ${n}</title>
        <description>&lt;p&gt;Owners are worried&lt;/p&gt;</description><pubDate>${new Date(timeMs).toUTCString()}</pubDate>`);
    }
  }

  add(markup: string) {
    this.items.unshift(`<item>${markup}</item>`);
    this.version++;
  }

  protected override answer(_url: URL, { headers }: IncomingMessage, response: ServerResponse) {
    const fault = this.faults.shift();
    const etag = `"${this.version}"`;
    const body = `<rss version="2.0"><channel><title>Kettle News</title>${this.items.join('')}</channel></rss>`;
    if (fault === 'stall') return;
    if (fault === 'cut') {
      response
        .writeHead(200, { etag, 'content-length': body.length })
        .write(body.slice(0, -60), () => response.destroy());
    } else if (fault) {
      response.writeHead(fault.status, fault.headers).end(fault.body);
    } else if (headers['if-none-match'] === etag) {
      this.unchangedAnswers++;
      response.writeHead(304).end();
    } else {
      response.writeHead(200, { etag, 'last-modified': LAST_MODIFIED }).end(body);
    }
  }
}
