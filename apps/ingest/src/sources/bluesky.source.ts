import type { PostEvent } from '#contracts/messages';
import { BLUESKY, decodeJetstream, type JetstreamPosition, POST_COLLECTION } from '#formats/platforms/bluesky';
import type { SourceSettings } from '#platform/settings/source-settings';
import { openSocket, quoted, statusOf } from './network.js';
import { postFilter } from './post-filter.js';
import { recordsOf } from './readings.js';
import { type Channel, type Source, SourceFault, STREAM_PATIENCE_MS } from './source.js';

const STALL_SECONDS = 30;
/** Events are ordered only within an account, so a cursor by time steps back a little. */
const REWIND_MS = 5000;
/** Hosts see the same event at different times. */
const HOST_CHANGE_REWIND_MS = 60_000;

type BlueskyCursor = (JetstreamPosition & { host: string }) | null;
type Settings = Pick<SourceSettings, 'blueskyUrls' | 'blueskyKeywords' | 'blueskyLanguages' | 'sourceStallSeconds'>;

class LostSequence extends SourceFault {}

/** Bluesky's Jetstream, in either of its protocols. A host that gives nothing is left for the next one. */
export class BlueskySource implements Source<BlueskyCursor> {
  readonly name = BLUESKY;
  readonly patienceMs = STREAM_PATIENCE_MS;
  private readonly wanted: (event: PostEvent) => boolean;
  private hostIndex: number | undefined;
  private distrustSequence = false;

  constructor(private readonly settings: Settings) {
    this.wanted = postFilter(settings.blueskyKeywords, settings.blueskyLanguages);
  }

  firstCursor(): BlueskyCursor {
    return null;
  }

  async read(channel: Channel<BlueskyCursor>): Promise<void> {
    const urls = this.settings.blueskyUrls.map((url) => new URL(url));
    const start = channel.cursor();
    this.hostIndex ??= Math.max(
      0,
      urls.findIndex(({ host }) => host === start?.host),
    );
    const url = urls[this.hostIndex] as URL;
    const sameHost = start?.host === url.host;
    const sequence = sameHost && !this.distrustSequence ? start.sequence : undefined;
    url.searchParams.set(url.pathname.startsWith('/xrpc/') ? 'collections' : 'wantedCollections', POST_COLLECTION);
    if (start) {
      const rewoundMs = start.timeMs - (sameHost ? REWIND_MS : HOST_CHANGE_REWIND_MS);
      url.searchParams.set('cursor', String(sequence ?? rewoundMs * 1000));
    }
    try {
      await this.follow(url, sequence, channel);
    } catch (error) {
      // An expired sequence number is refused, where an expired time is moved up to what the host still has.
      const sequenceFailed = error instanceof LostSequence || (sequence !== undefined && statusOf(error) === 400);
      const advanced = (channel.cursor()?.timeMs ?? 0) > (start?.timeMs ?? 0);
      if (sequenceFailed) this.distrustSequence = true;
      else if (!advanced) this.hostIndex = (this.hostIndex + 1) % urls.length;
      throw error;
    }
  }

  private async follow(url: URL, askedSequence: number | undefined, channel: Channel<BlueskyCursor>): Promise<void> {
    const { host } = url;
    const stallMs = (this.settings.sourceStallSeconds ?? STALL_SECONDS) * 1000;
    let first = true;
    for await (const text of await openSocket(url, { signal: channel.signal, stallMs })) {
      const { events, position, error, ...rest } = decodeJetstream(text, new Date().toISOString());
      if (error) throw new SourceFault(`${host} ended the stream: ${quoted(error)}`);
      const records = recordsOf(this.name, text, { ...rest, events: events.filter(this.wanted) });
      if (!position) {
        await channel.put(records);
        continue;
      }
      const reachedMs = channel.cursor()?.timeMs ?? 0;
      if (first) {
        // A cursor is inclusive, so the host must begin with the event asked for.
        if (askedSequence !== undefined && position.sequence !== askedSequence) {
          throw new LostSequence(`${host} did not resume at the saved place`);
        }
        this.distrustSequence = false;
        channel.live(position.timeMs);
        first = false;
      }
      // A host may replay an extra hour; the time does not go back with it.
      const timeMs = Math.max(position.timeMs, reachedMs);
      const cursor = { host, sequence: position.sequence, timeMs };
      await channel.put({ ...records, cursor, coveredUntilMs: timeMs, eventTimeMs: position.timeMs });
    }
  }
}
