import { decodeXLine, X, type XLine } from '#formats/platforms/x-stream';
import type { SourceSettings } from '#platform/settings/source-settings';
import { UserError } from '#platform/user-error';
import { failure, type Link, openLines, quoted, statusOf } from './network.js';
import { newestTimeMs, recordsOf } from './readings.js';
import { type Channel, type Source, SourceFault, STREAM_PATIENCE_MS } from './source.js';
import { syncRules } from './x-rules.js';

const STREAM_PATH = '/2/tweets/search/stream';
const FIELDS = {
  'tweet.fields': 'created_at,lang,author_id,note_tweet,referenced_tweets,conversation_id,entities',
  'user.fields': 'username,public_metrics',
  expansions: 'author_id,referenced_tweets.id',
};
/** X sends a blank line every 20 s. */
const STALL_SECONDS = 25;
const LONGEST_BACKFILL_MINUTES = 5;

/** X's rules for the pause after the nth failure of a kind in a row. */
const BACKOFF_MS = {
  network: (n: number) => Math.min(250 * (n - 1), 16_000),
  http: (n: number) => Math.min(5000 * 2 ** (n - 1), 320_000),
  rateLimit: (n: number) => 60_000 * 2 ** (n - 1),
};

interface XCursor {
  /** The UTC month, as 2027-01, and the posts received in it. */
  month: string;
  posts: number;
  /** When the stream was last heard; 0 if never. */
  heardMs: number;
}

type Settings = Pick<SourceSettings, 'xToken' | 'xRules' | 'xMonthlyCap' | 'xBackfill' | 'xUrl' | 'sourceStallSeconds'>;

function inThisMonth(cursor: XCursor): XCursor {
  const month = new Date().toISOString().slice(0, 7);
  return month > cursor.month ? { ...cursor, month, posts: 0 } : cursor;
}

/** X's filtered stream. Every post costs money, so it hangs up at the month's cap. */
export class XSource implements Source<XCursor> {
  readonly name = X;
  readonly patienceMs = STREAM_PATIENCE_MS;
  private foreignRules: number | undefined;
  private streak = { kind: '', length: 0 };

  constructor(private readonly settings: Settings) {
    if (!settings.xToken) throw new UserError('the source x needs an app bearer token in MOODWIRE_X_TOKEN');
    if (settings.xRules.length === 0) throw new UserError('the source x needs at least one rule in MOODWIRE_X_RULES');
  }

  firstCursor(): XCursor {
    return { month: '', posts: 0, heardMs: 0 };
  }

  backoffMs(error: unknown, failures: number): number {
    const status = statusOf(error);
    const kind = status === undefined ? 'network' : status === 429 ? 'rateLimit' : 'http';
    this.streak = { kind, length: failures > 1 && kind === this.streak.kind ? this.streak.length + 1 : 1 };
    return BACKOFF_MS[kind](this.streak.length);
  }

  async read(channel: Channel<XCursor>): Promise<void> {
    const { xToken, xRules, xUrl, sourceStallSeconds = STALL_SECONDS } = this.settings;
    const headers = { authorization: `Bearer ${xToken}` };
    const link: Link = { signal: channel.signal, stallMs: sourceStallSeconds * 1000, headers };
    this.stopAtCap(channel.cursor());
    try {
      this.foreignRules ??= await syncRules(new URL(`${STREAM_PATH}/rules`, xUrl), link, xRules);
      await this.follow(link, channel);
    } catch (error) {
      const status = statusOf(error);
      if (status === 401) throw failure('X refused the token: check MOODWIRE_X_TOKEN');
      if (status === 402 || status === 403) {
        throw failure(`X does not let this token use the filtered stream (HTTP ${status}): check its plan and credit`);
      }
      throw error;
    }
  }

  private async follow(link: Link, channel: Channel<XCursor>): Promise<void> {
    const minutes = this.backfillMinutes(channel.cursor());
    const url = new URL(`${STREAM_PATH}?${new URLSearchParams(FIELDS)}`, this.settings.xUrl);
    if (minutes > 0) url.searchParams.set('backfill_minutes', String(minutes));
    const lines = await openLines(url, link);
    const detail = this.foreignRules ? `Rules that were not set here also deliver posts: ${this.foreignRules}` : '';
    channel.live(Date.now() - minutes * 60_000, detail);
    for await (const text of lines) {
      const line: XLine = text ? decodeXLine(text, new Date().toISOString()) : { events: [] };
      if (line.error !== undefined) throw new SourceFault(`X ended the stream: ${quoted(line.error)}`);
      const { month, posts } = inThisMonth(channel.cursor());
      const cursor = { month, posts: posts + (line.post ? 1 : 0), heardMs: Date.now() };
      const records = recordsOf(this.name, text, line);
      await channel.put({ ...records, cursor, coveredUntilMs: cursor.heardMs, eventTimeMs: newestTimeMs(records) });
      this.stopAtCap(cursor);
    }
  }

  private backfillMinutes({ heardMs }: XCursor): number {
    if (!this.settings.xBackfill || heardMs === 0) return 0;
    // X delivers up to some seconds late, so the gap begins that much before the silence did.
    return Math.min(Math.ceil((Date.now() - heardMs + 10_000) / 60_000), LONGEST_BACKFILL_MINUTES);
  }

  private stopAtCap(cursor: XCursor): void {
    const { month, posts } = inThisMonth(cursor);
    if (posts < this.settings.xMonthlyCap) return;
    const nextMonth = new Date(month);
    nextMonth.setUTCMonth(nextMonth.getUTCMonth() + 1);
    throw new SourceFault(
      `Paused until next month: the cap of ${this.settings.xMonthlyCap} posts (MOODWIRE_X_MONTHLY_CAP) is reached`,
      { state: 'stopped', retryAfterMs: nextMonth.getTime() - Date.now() },
    );
  }
}
