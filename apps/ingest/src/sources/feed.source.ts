import { unescape } from 'node:querystring';
import { type DecodedFeed, decodeFeed } from '#formats/platforms/feed';
import { pause } from '#platform/repeat';
import type { SourceSettings } from '#platform/settings/source-settings';
import { bodyOf, failure, isWithinSite, type Link, request } from './network.js';
import { digestOf, merged, recordsOf } from './readings.js';
import { type Channel, type Source, SourceFault, STREAM_PATIENCE_MS } from './source.js';

const STALL_SECONDS = 30;
const MOST_REDIRECTS = 5;
const LONGEST_TTL_MS = 3_600_000;
const PERMANENT_REDIRECTS = [301, 308];
const REDIRECTS = [...PERMANENT_REDIRECTS, 302, 303, 307];

interface FeedCursor {
  /** Where a permanent redirect led. */
  movedTo?: string;
  etag?: string;
  lastModified?: string;
  title?: string;
  ttlMs?: number;
}

interface Answer {
  url: URL;
  response: Response;
  movedTo?: string;
}

type Settings = Pick<SourceSettings, 'rssIntervalSeconds' | 'sourceStallSeconds'>;

/** An RSS or Atom feed, polled with conditional requests. Its address may hold a key, so only the host is shown. */
export class FeedSource implements Source<FeedCursor> {
  readonly name: string;
  patienceMs = Infinity;
  private readonly url: URL;
  private readonly feedId: string;
  private readonly credentials: Record<string, string> = {};

  constructor(
    address: URL,
    private readonly settings: Settings,
  ) {
    this.url = new URL(address);
    if (address.username || address.password) {
      const login = unescape(`${address.username}:${address.password}`);
      this.credentials.authorization = `Basic ${Buffer.from(login).toString('base64')}`;
      this.url.username = this.url.password = '';
    }
    this.feedId = digestOf(this.url.href, 6);
    this.name = `rss:${this.url.host}#${this.feedId}`;
  }

  firstCursor(): FeedCursor {
    return {};
  }

  /** A broken feed is soon asked no more often than a working one. */
  backoffMs(_error: unknown, failures: number): number {
    return Math.min(1000 * 4 ** failures, this.settings.rssIntervalSeconds * 1000);
  }

  async read(channel: Channel<FeedCursor>): Promise<void> {
    while (!channel.signal.aborted) {
      await this.poll(channel);
      await pause(this.intervalMs(channel.cursor()), channel.signal);
    }
  }

  private intervalMs({ ttlMs = 0 }: FeedCursor): number {
    return Math.max(this.settings.rssIntervalSeconds * 1000, Math.min(ttlMs, LONGEST_TTL_MS));
  }

  private async poll(channel: Channel<FeedCursor>): Promise<void> {
    const askedMs = Date.now();
    const before = channel.cursor();
    const link = { signal: channel.signal, stallMs: (this.settings.sourceStallSeconds ?? STALL_SECONDS) * 1000 };
    const answer = await this.fetch(link, before);
    const { status, headers } = answer.response;
    if (status === 410) {
      throw new SourceFault(`${this.url.host} says that the feed is gone`, { state: 'failed', retryAfterMs: Infinity });
    }
    if (status === 401 || status === 403) throw failure(`${this.url.host} refuses access to the feed (HTTP ${status})`);

    const feed = status === 304 ? undefined : await this.decode(answer, link);
    const changes = feed && {
      etag: headers.get('etag') ?? undefined,
      lastModified: headers.get('last-modified') ?? undefined,
      title: feed.title.slice(0, 200),
      ttlMs: feed.ttlMs,
    };
    const cursor = { ...before, movedTo: answer.movedTo, ...changes };
    this.patienceMs = this.intervalMs(cursor) + STREAM_PATIENCE_MS;
    // A feed holds only its latest items. If all are newer than the last poll, others may have come and gone.
    channel.live(feed?.oldestMs ?? 0, cursor.title);
    const records = merged(feed?.items.map((item) => recordsOf(this.name, item.markup, item)) ?? []);
    await channel.put({ ...records, cursor, coveredUntilMs: askedMs });
  }

  private async fetch(link: Link, { movedTo, etag, lastModified }: FeedCursor): Promise<Answer> {
    let url = movedTo ? new URL(movedTo) : this.url;
    for (let redirects = 0, permanent = true; redirects <= MOST_REDIRECTS; redirects++) {
      const headers = {
        accept: 'application/rss+xml, application/atom+xml, application/xml;q=0.9, */*;q=0.5',
        ...(url.hostname === this.url.hostname && this.credentials),
        ...(etag && { 'if-none-match': etag }),
        ...(lastModified && { 'if-modified-since': lastModified }),
      };
      const response = await request(url, { ...link, headers });
      const location = response.headers.get('location') ?? '';
      if (!REDIRECTS.includes(response.status) || !URL.canParse(location, url.href)) return { url, response, movedTo };
      await response.body?.cancel();
      url = new URL(location, url);
      url.username = url.password = '';
      if (!isWithinSite(url, this.url)) {
        throw failure(
          `The feed has moved to ${url.protocol}//${url.host}: to follow it, give its new address as the source`,
        );
      }
      permanent &&= PERMANENT_REDIRECTS.includes(response.status);
      if (permanent) movedTo = url.href;
    }
    throw failure(`${this.url.host} redirects more than ${MOST_REDIRECTS} times`);
  }

  private async decode({ url, response }: Answer, link: Link): Promise<DecodedFeed> {
    const bytes = await bodyOf(url, link, response);
    try {
      return decodeFeed(bytes, {
        source: `rss:${this.url.host}`,
        feedId: this.feedId,
        baseUrl: url.origin,
        charset: /charset="?([\w-]+)/i.exec(response.headers.get('content-type') ?? '')?.[1],
        receivedAt: new Date().toISOString(),
      });
    } catch {
      throw new SourceFault(`${url.host} did not send an RSS or Atom feed`);
    }
  }
}
