import { escapeUTF8 } from 'entities';
import * as fc from 'fast-check';
import { postSchema } from '#contracts/post';
import { decodeFeed } from './feed.js';

const NOW = '2026-12-23T12:00:00.000Z';
const CONTEXT = { source: 'rss:news.example', feedId: 'f', baseUrl: 'https://news.example', receivedAt: NOW };
const SEEDED = { seed: 7, numRuns: 100 };

const rss = (...items: string[]) =>
  `<rss version="2.0"><channel><title>News</title><ttl>20</ttl>${items.map((item) => `<item>${item}</item>`).join('')}</channel></rss>`;

function postsOf(document: string | Buffer, context = {}) {
  const { items } = decodeFeed(Buffer.from(document), { ...CONTEXT, ...context });
  return items.flatMap(({ events }) => events.map((event) => postSchema.parse((event as { post: unknown }).post)));
}

describe('a feed document', () => {
  it('gives RSS items as news, in plain text', () => {
    const document = rss(`<title>Tea &amp; rage</title><guid>41</guid><link>/41</link><dc:creator>Wren</dc:creator>
      <pubDate>Tue, 22 Dec 2026 23:26:39 EST</pubDate><description>Short</description>
      <content:encoded><![CDATA[<h2>Recall</h2><img src="a.png"><p>See <a href="https://shop.example/">the shop</a></p>]]></content:encoded>`);
    expect(postsOf(document)).toEqual([
      {
        source: 'rss:news.example',
        id: 'f/41',
        kind: 'news',
        author: 'Wren',
        createdAt: '2026-12-23T04:26:39.000Z',
        receivedAt: NOW,
        url: 'https://news.example/41',
        title: 'Tea & rage',
        text: 'Recall\n\nSee the shop',
        links: ['https://news.example/41', 'https://shop.example/'],
      },
    ]);
    expect(decodeFeed(Buffer.from(document), CONTEXT)).toMatchObject({ title: 'News', ttlMs: 1_200_000 });
  });

  it('gives an updated Atom entry as an edit', () => {
    const document = `<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>tag:news.example,2026:1</id><title type="html">&lt;em&gt;Recall&lt;/em&gt;</title>
      <published>2026-12-23T04:00:00Z</published><updated>2026-12-23T06:00:00+01:00</updated>
      <content type="xhtml"><div><p>Now <b>all</b> kettles</p></div></content></entry></feed>`;
    expect(postsOf(document)).toMatchObject([
      {
        id: 'tag:news.example,2026:1',
        createdAt: '2026-12-23T04:00:00.000Z',
        editedAt: '2026-12-23T05:00:00.000Z',
        title: 'Recall',
        text: 'Now all kettles',
      },
    ]);
  });

  it.each(['', 'soon', 'Mon, 01 Jan 0001 00:00:00 +0000', 'Thu, 01 Jan 2099 00:00:00 GMT'])(
    'dates an item of %j at its arrival, under an identity that stays the same',
    (date) => {
      const document = rss(`<title>Recall</title><pubDate>${date}</pubDate>`);
      const [later] = postsOf(document, { receivedAt: '2026-12-24T00:00:00.000Z' });
      expect(postsOf(document)).toMatchObject([{ id: later.id, createdAt: NOW }]);
    },
  );

  it.each([
    [Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${rss('<title>Thé</title>')}`, 'latin1'), undefined],
    [Buffer.from(rss('<title>Thé</title>'), 'latin1'), 'windows-1252'],
    [Buffer.from(`\ufeff${rss('<title>Thé</title>')}`, 'utf16le'), undefined],
    [Buffer.from(rss('<title>Thé</title>')), undefined],
  ])('honours encoding %#', (bytes, charset) => {
    expect(postsOf(bytes, { charset })).toMatchObject([{ title: 'Thé' }]);
  });

  it('gives back the words and the date of any item', async () => {
    const word = fc.oneof(
      fc.stringMatching(/^[A-Za-z0-9.,!?'"%-]{1,8}$/),
      fc.constantFrom('&', '<3', '<b>', 'a<b', '>', '😡'),
    );
    const text = fc.array(word, { minLength: 1 }).map((words) => words.join(' '));
    const date = fc.integer({ min: 1e9, max: 1.79e9 }).map((seconds) => new Date(seconds * 1000));
    await fc.assert(
      fc.property(fc.array(fc.record({ text, date, cdata: fc.boolean() }), { maxLength: 3 }), (items) => {
        const markup = items.map(({ text, date, cdata }) => {
          const html = `<p>${escapeUTF8(text)}</p>`;
          const description = cdata ? `<![CDATA[${html}]]>` : escapeUTF8(html);
          return `<description>${description}</description><pubDate>${date.toUTCString()}</pubDate>`;
        });
        expect(postsOf(rss(...markup))).toMatchObject(
          items.map(({ text, date }) => ({ text, createdAt: date.toISOString() })),
        );
      }),
      SEEDED,
    );
  });
});
