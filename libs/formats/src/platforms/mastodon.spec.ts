import { escapeUTF8 } from 'entities';
import * as fc from 'fast-check';
import { postSchema } from '#contracts/post';
import { decodeMastodonFrame } from './mastodon.js';

const CONTEXT = { host: 'birds.example', receivedAt: '2026-12-23T12:00:00.000Z' };
const ID = '117000000000000001';
const SEEDED = { seed: 7, numRuns: 200 };

const decode = (event: string, payload: string) => decodeMastodonFrame(JSON.stringify({ event, payload }), CONTEXT);

function postOf(status: object) {
  const { events, reason } = decode(
    'update',
    JSON.stringify({ id: ID, content: 'Tea', account: { acct: 'wren' }, ...status }),
  );
  expect(reason).toBeUndefined();
  return postSchema.parse((events[0] as { post: unknown }).post);
}

describe('a Mastodon frame', () => {
  it('gives plain text under its warning, with links apart from mentions and hashtags', () => {
    const content = `<p><span class="h-card"><a href="https://birds.example/@jay" class="u-url mention">@<span>jay</span></a></span>
      Tea &amp; rage<br>again <a href="https://birds.example/tags/Tea" class="mention hashtag" rel="tag">#<span>Tea</span></a></p>
      <p><a href="https://shop.example/k"><span class="invisible">https://</span><span>shop.example/k</span></a></p>`;
    const account = { acct: 'wren', followers_count: 12 };
    const status = {
      content,
      account,
      spoiler_text: 'Rant',
      language: null,
      tags: [{ name: 'Tea' }],
      in_reply_to_id: '5',
    };
    expect(postOf({ ...status, created_at: '2026-12-23T04:26:39.000Z', url: 'https://birds.example/@wren/1' })).toEqual(
      {
        source: 'mastodon:birds.example',
        id: ID,
        kind: 'reply',
        author: 'wren@birds.example',
        followers: 12,
        createdAt: '2026-12-23T04:26:39.000Z',
        receivedAt: CONTEXT.receivedAt,
        url: 'https://birds.example/@wren/1',
        text: 'Rant\n\n@jay Tea & rage\nagain #Tea\n\nhttps://shop.example/k',
        parentId: '5',
        links: ['https://shop.example/k'],
        hashtags: ['tea'],
      },
    );
  });

  it.each([
    [
      { content: '', reblog: { id: '5', content: '<p>It caught fire</p>' } },
      { kind: 'repost', text: 'It caught fire', parentId: '5' },
    ],
    [
      { content: '<p class="quote-inline">RE: x</p><p>Look</p>', quote: { quoted_status: { id: '6' } } },
      { kind: 'quote', text: 'Look', parentId: '6' },
    ],
    [{ created_at: '2099-01-01T00:00:00Z' }, { createdAt: CONTEXT.receivedAt }],
    [{ content: `Deep ${'<b>'.repeat(5000)}` }, { text: expect.stringMatching(/^Deep/) }],
  ])('reads case %#', (status, expected) => {
    expect(postOf(status)).toMatchObject(expected);
  });

  it('gives back any text that the server escaped', async () => {
    const word = fc.oneof(fc.stringMatching(/^[!-~]{1,8}$/), fc.constantFrom('<b>', '&amp;', '😡', 'thé'));
    await fc.assert(
      fc.property(fc.array(word), (words) => {
        expect(postOf({ content: `<p>${escapeUTF8(words.join(' '))}</p>` }).text).toBe(words.join(' '));
      }),
      SEEDED,
    );
  });

  it('keeps every digit of a deleted id', async () => {
    await fc.assert(
      fc.property(fc.bigInt(1n, 2n ** 63n).map(String), (id) => {
        expect(decode('delete', id).events).toMatchObject([{ type: 'delete', source: 'mastodon:birds.example', id }]);
      }),
      SEEDED,
    );
  });

  it('keeps a post whatever its details hold, and gives a reason for rubbish', async () => {
    const names = fc.constantFrom('language', 'tags', 'card', 'url', 'uri', 'in_reply_to_id', 'reblog', 'quote');
    await fc.assert(
      fc.property(
        fc.dictionary(names, fc.jsonValue({ maxDepth: 2 })),
        fc.oneof(fc.string(), fc.json()),
        (details, rubbish) => {
          expect(postOf(details).text).toBe('Tea');
          expect(decodeMastodonFrame(rubbish, CONTEXT)).toEqual({ events: [], reason: expect.any(String) });
          expect(decode('update', rubbish)).toEqual({ events: [], reason: expect.any(String) });
        },
      ),
      SEEDED,
    );
  });
});
