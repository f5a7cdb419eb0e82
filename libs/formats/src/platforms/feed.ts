import { parseFeed } from '@rowanmanning/feed-parser';
import { decodeBuffer } from 'encoding-sniffer';
import { type Decoded, decodeDraft } from '../posts/decode-record.js';
import { isStorable, parseTime } from '../posts/times.js';
import { htmlText } from './html-text.js';
import { distinct, isWebAddress, orReason } from './payload.js';

export interface FeedContext {
  source: string;
  /** Tells this feed from others of the same source. */
  feedId: string;
  /** What relative links are resolved against. */
  baseUrl: string;
  /** From the Content-Type header. */
  charset?: string;
  receivedAt: string;
}

export interface DecodedFeed {
  title: string;
  /** How long the publisher asks readers to wait between polls. */
  ttlMs: number;
  /** The date of its oldest dated item: the feed holds nothing from before. */
  oldestMs?: number;
  /** An item with a `reason` comes with its markup, for the dead letter. */
  items: (Decoded & { markup: string })[];
}

type Feed = ReturnType<typeof parseFeed>;
type Item = Feed['items'][number];

/** The parser would read a time without a zone as local, and the year 1, which stands for no date, as 2001. */
function timeIn(item: Item, names: string[]): number | undefined {
  return names
    .map((name) => item.element.findElementWithName(name)?.textContent)
    .map((text) => (text && !/\b0001\b/.test(text) ? parseTime(text) : undefined))
    .find((time) => time !== undefined && isStorable(time));
}

const writtenMs = (item: Item): number | undefined => timeIn(item, ['published', 'pubdate', 'date', 'updated']);

/** The parser's own getters decode entities once too often, which would turn a quoted `<b>` into a tag. */
function bodyOf(item: Item): string {
  const bodies = ['encoded', 'content', 'description', 'summary'].flatMap((name) =>
    item.element.findElementsWithName(name),
  );
  const body = bodies.find(({ textContent, namespace }) => namespace !== 'media' && textContent.trim());
  return (body?.getAttribute('type') === 'xhtml' ? body.innerHtml : body?.textContent) ?? '';
}

function titleOf({ element, title }: Feed | Item): string {
  const heading = element.findElementWithName('title');
  return heading?.getAttribute('type') === 'html' ? htmlText(heading.textContent).text : (title ?? '');
}

function decodeItem(item: Item, feed: Feed, { source, feedId, baseUrl, receivedAt }: FeedContext): Decoded {
  const title = titleOf(item);
  const { text, links } = htmlText(bodyOf(item));
  if (!title && !text) return { events: [], reason: 'the item has neither a title nor a text' };
  const link = item.url && URL.canParse(item.url, baseUrl) ? new URL(item.url, baseUrl).href : undefined;
  const url = [link, item.id].find(isWebAddress);
  const id = item.id ?? link;
  const updatedMs = timeIn(item, ['updated']);
  return decodeDraft(
    {
      // A URI names the same article in every feed of the site; a bare number may not.
      id: id && (URL.canParse(id) ? id : `${feedId}/${id}`),
      kind: 'news',
      author: item.authors[0]?.name ?? undefined,
      createdAt: writtenMs(item),
      editedAt: updatedMs === timeIn(item, ['published', 'pubdate']) ? undefined : updatedMs,
      lang: feed.language ?? undefined,
      url,
      title: title || undefined,
      text,
      links: distinct([url, ...links]),
    },
    { source, receivedAt, clock: 'live' },
  );
}

/** An RSS or Atom document. Throws if it is neither. */
export function decodeFeed(bytes: Buffer, context: FeedContext): DecodedFeed {
  const feed = parseFeed(
    decodeBuffer(bytes, { transportLayerEncodingLabel: context.charset, defaultEncoding: 'utf-8' }),
  );
  const { items } = feed;
  const dates = items.map((item) => writtenMs(item) ?? Infinity).filter((ms) => ms <= Date.parse(context.receivedAt));
  return {
    title: titleOf(feed),
    ttlMs: 60_000 * (Number(feed.element.findElementWithName('ttl')?.textContent) || 0),
    oldestMs: dates.length > 0 ? dates.reduce((a, b) => Math.min(a, b)) : undefined,
    items: items.map((item) => {
      const decoded = orReason(() => decodeItem(item, feed, context));
      return { ...decoded, markup: decoded.reason ? item.element.innerHtml : '' };
    }),
  };
}
