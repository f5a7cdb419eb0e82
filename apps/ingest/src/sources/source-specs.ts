import type { SourceSettings } from '#platform/settings/source-settings';
import { UserError } from '#platform/user-error';
import { BlueskySource } from './bluesky.source.js';
import { DemoSource } from './demo/demo.source.js';
import { FeedSource } from './feed.source.js';
import { FileSource } from './file.source.js';
import { MastodonSource, type MastodonTimeline } from './mastodon.source.js';
import type { Source } from './source.js';
import { XSource } from './x.source.js';

// No message here repeats a whole SPEC, since an address may hold a secret.

const MASTODON_SPEC =
  /^(?<scheme>https?:\/\/)?(?<host>[^\s/@?#]+)(?:\/tags\/(?<tag>[\p{L}\p{M}\p{N}_]+)|(?<local>\/local))?\/?$/u;
/** `HOST=TOKEN`. A bare token may end in `=` too. */
const HOST_TOKEN = /^([^=]*[.:][^=]*|localhost)=([^=].*)$/;

function timelineOf(spec: string): MastodonTimeline {
  const { scheme = 'https://', host, tag, local } = MASTODON_SPEC.exec(spec)?.groups ?? {};
  if (!host || !URL.canParse(scheme + host)) {
    throw new UserError('a Mastodon source is mastodon:HOST, mastodon:HOST/local or mastodon:HOST/tags/TAG');
  }
  return { server: new URL(scheme + host), tag: tag?.toLowerCase(), local: !!local };
}

/** A token goes to its own server only, so a bare one is allowed only where there is just one. */
function tokenFor(host: string, { source, mastodonTokens }: SourceSettings): string | undefined {
  const bare = mastodonTokens.filter((entry) => !HOST_TOKEN.test(entry));
  const servers = source.flatMap((spec) => /^mastodon:(.*)/i.exec(spec)?.[1] ?? []).map(timelineOf);
  if (bare.length > 1 || (bare.length === 1 && servers.some(({ server }) => server.host !== host))) {
    throw new UserError('with several Mastodon servers, write each of MOODWIRE_MASTODON_TOKENS as HOST=TOKEN');
  }
  const own = mastodonTokens.map((entry) => HOST_TOKEN.exec(entry)).find((match) => match?.[1]?.toLowerCase() === host);
  return own?.[2] ?? bare[0];
}

function feedUrlOf(address: string): URL {
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return new URL(address);
  throw new UserError('an RSS source is rss:URL, with a URL that begins with https:// or http://');
}

function sourceOf(spec: string, settings: SourceSettings): Source {
  const [, name = '', argument] = /^([^:]*)(?::(.*))?$/s.exec(spec) ?? [];
  const kind = name.toLowerCase();
  if (kind === 'bluesky' && argument === undefined) return new BlueskySource(settings);
  if (kind === 'x' && argument === undefined) return new XSource(settings);
  if (kind === 'rss') return new FeedSource(feedUrlOf(argument ?? ''), settings);
  if (kind === 'file' && argument) return new FileSource(argument, settings);
  if (kind === 'mastodon') {
    const timeline = timelineOf(argument ?? '');
    return new MastodonSource({ ...timeline, token: tokenFor(timeline.server.host, settings) }, settings);
  }
  const shown = JSON.stringify(`${/^[\w.-]{0,16}/.exec(spec)?.[0]}${/^[\w.-]{0,16}$/.test(spec) ? '' : '…'}`);
  throw new UserError(`${shown} is not a source: give bluesky, mastodon:HOST, x, rss:URL or file:PATH`);
}

/** The sources that the settings name, each once. Nothing is contacted yet. */
export function sourcesOf(settings: SourceSettings): Source[] {
  const sources = settings.source.map((spec) => sourceOf(spec, settings));
  if (settings.demo) sources.push(new DemoSource());
  return [...new Map(sources.map((source) => [source.name, source])).values()];
}
