import { z } from 'zod';
import {
  decodeMastodonFrame,
  decodeStatus,
  type MastodonContext,
  type MastodonFrame,
  mastodonSource,
} from '#formats/platforms/mastodon';
import { lenient } from '#formats/platforms/payload';
import { pause } from '#platform/repeat';
import type { SourceSettings } from '#platform/settings/source-settings';
import { messageOf } from '#platform/user-error';
import { failure, isWithinSite, type Link, openSocket, quoted, requestJson, statusOf } from './network.js';
import { merged, newestTimeMs, recordsOf } from './readings.js';
import { backoffMs, type Channel, type Source, SourceFault, STREAM_PATIENCE_MS } from './source.js';

/** The server pings every 30 s. */
const STALL_SECONDS = 75;
const PAGE_SIZE = 40;

export interface MastodonTimeline {
  server: URL;
  tag?: string;
  local: boolean;
  token?: string;
}

/** Every status up to this id has been read. */
type MastodonCursor = string | null;
type Settings = Pick<SourceSettings, 'mastodonStreamingHosts' | 'sourceStallSeconds'>;

/** What the stream and the backfill of one connection tell each other. */
interface Connection {
  openedMs: number;
  newestStreamedId: MastodonCursor;
  backfilled: boolean;
}

const access = lenient(z.object({ local: z.string(), remote: z.string() }));
const instanceSchema = z.object({
  configuration: lenient(
    z.object({
      urls: lenient(z.object({ streaming: z.url({ protocol: /^(ws|http)s?$/ }) })),
      timelines_access: lenient(z.object({ live_feeds: access, hashtag_feeds: access })),
    }),
  ),
});
const pageSchema = z.array(z.unknown());

/** Ids sort by length, then as text. */
function later(a: MastodonCursor, b: MastodonCursor): MastodonCursor {
  if (a === null || b === null) return a ?? b;
  return a.length > b.length || (a.length === b.length && a > b) ? a : b;
}

/** A public or hashtag timeline. The stream cannot replay, so each connection pages through what it missed. */
export class MastodonSource implements Source<MastodonCursor> {
  readonly name: string;
  readonly patienceMs = STREAM_PATIENCE_MS;
  private readonly host: string;

  constructor(
    private readonly timeline: MastodonTimeline,
    private readonly settings: Settings,
  ) {
    this.host = timeline.server.host;
    this.name = mastodonSource(this.host) + (timeline.tag ? `/tags/${timeline.tag}` : timeline.local ? '/local' : '');
  }

  firstCursor(): MastodonCursor {
    return null;
  }

  async read(channel: Channel<MastodonCursor>): Promise<void> {
    const { token } = this.timeline;
    const link: Link = {
      signal: channel.signal,
      stallMs: (this.settings.sourceStallSeconds ?? STALL_SECONDS) * 1000,
      headers: token ? { authorization: `Bearer ${token}` } : {},
    };
    try {
      const frames = await openSocket(await this.streamingUrl(link), { ...link, pings: true });
      const connection: Connection = { openedMs: Date.now(), newestStreamedId: null, backfilled: false };
      channel.live(0);
      await Promise.all([this.follow(frames, connection, channel), this.backfill(link, connection, channel)]);
    } catch (error) {
      const status = statusOf(error);
      if (status !== 401 && status !== 403) throw error;
      const fault = token ? 'refused the token' : 'needs a token';
      throw failure(`${this.host} ${fault}: set MOODWIRE_MASTODON_TOKENS to a user's token with scope read:statuses`);
    }
  }

  private context(): MastodonContext {
    return { host: this.host, receivedAt: new Date().toISOString() };
  }

  private async streamingUrl(link: Link): Promise<URL> {
    const { server, tag, local } = this.timeline;
    const { configuration } = await requestJson(new URL('/api/v2/instance', server), link, instanceSchema);
    const feeds = configuration?.timelines_access?.[tag ? 'hashtag_feeds' : 'live_feeds'];
    if (feeds?.local === 'disabled' && (local || feeds.remote === 'disabled')) {
      throw failure(`${this.host} has switched off its ${tag ? 'hashtag' : 'public'} feeds`);
    }
    const url = new URL('/api/v1/streaming', configuration?.urls?.streaming ?? server);
    if (!isWithinSite(url, server) && !this.settings.mastodonStreamingHosts.includes(url.host)) {
      throw failure(
        `${this.host} streams from ${url.host}: to allow that, add it to MOODWIRE_MASTODON_STREAMING_HOSTS`,
      );
    }
    url.searchParams.set('stream', tag ? 'hashtag' : local ? 'public:local' : 'public');
    if (tag) url.searchParams.set('tag', tag);
    return url;
  }

  private async follow(
    frames: AsyncIterable<string>,
    connection: Connection,
    channel: Channel<MastodonCursor>,
  ): Promise<void> {
    for await (const text of frames) {
      const frame: MastodonFrame = text ? decodeMastodonFrame(text, this.context()) : { events: [] };
      if (frame.error !== undefined) {
        const status = /token|auth/i.test(frame.error) ? 401 : undefined;
        throw new SourceFault(`${this.host} ended the stream: ${quoted(frame.error)}`, { status });
      }
      connection.newestStreamedId = later(connection.newestStreamedId, frame.newId ?? null);
      // Until the gap before this connection is filled, only the backfill may move the cursor.
      const progress = connection.backfilled
        ? { cursor: later(channel.cursor(), connection.newestStreamedId), coveredUntilMs: Date.now() }
        : {};
      await channel.put({ ...recordsOf(this.name, text, frame), ...progress, eventTimeMs: newestTimeMs(frame) });
    }
  }

  /** Trouble here leaves the stream open, since the deletes that a closed stream misses cannot be fetched later. */
  private async backfill(link: Link, connection: Connection, channel: Channel<MastodonCursor>): Promise<void> {
    for (let failures = 0, more = true; more && !channel.signal.aborted;) {
      try {
        more = await this.readPage(link, connection, channel);
        if (failures > 0) channel.live(0);
        failures = 0;
      } catch (error) {
        channel.signal.throwIfAborted();
        const status = statusOf(error) ?? 500;
        more = status >= 500 || status === 429;
        const detail = `Missed posts ${more ? 'are still to' : 'cannot'} be fetched: ${messageOf(error)}`;
        channel.live(more ? 0 : connection.openedMs, detail);
        if (more) await pause(backoffMs(error, ++failures), channel.signal);
      }
    }
    connection.backfilled = true;
    await channel.put({ cursor: later(channel.cursor(), connection.newestStreamedId), coveredUntilMs: Date.now() });
  }

  /** Resolves to whether there may be more. A new source takes the latest page only, to find its place. */
  private async readPage(link: Link, connection: Connection, channel: Channel<MastodonCursor>): Promise<boolean> {
    const { server, tag, local } = this.timeline;
    const after = channel.cursor();
    const url = new URL(`/api/v1/timelines/${tag ? `tag/${encodeURIComponent(tag)}` : 'public'}`, server);
    url.searchParams.set('limit', String(PAGE_SIZE));
    if (local) url.searchParams.set('local', 'true');
    if (after !== null) url.searchParams.set('min_id', after);
    const page = await requestJson(url, link, pageSchema);
    const decoded = page.map((status) => decodeStatus(status, this.context()));
    const records = merged(decoded.map((status, index) => recordsOf(this.name, JSON.stringify(page[index]), status)));
    const cursor = decoded.map(({ post }) => post?.id ?? null).reduce(later, after ?? '0');
    const written = records.events.flatMap((event) => (event.type === 'post' ? Date.parse(event.post.createdAt) : []));
    await channel.put({ ...records, cursor, coveredUntilMs: written.length > 0 ? Math.min(...written) : undefined });
    const { newestStreamedId } = connection;
    const metTheStream = newestStreamedId !== null && later(cursor, newestStreamedId) === cursor;
    return after !== null && cursor !== after && !metTheStream;
  }
}
