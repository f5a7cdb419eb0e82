import * as fc from 'fast-check';
import { postSchema } from '#contracts/post';
import { decodeJetstream } from './bluesky.js';

const NOW = '2026-12-23T12:00:00.000Z';
const SEEN = '2026-12-23T04:26:40.000Z';
const DID = 'did:plc:madeupwren';
const uri = (rkey: string) => `at://${DID}/app.bsky.feed.post/${rkey}`;
const SEEDED = { seed: 7, numRuns: 200 };

const commitOf = (record: unknown, more = {}) => ({
  operation: 'create',
  collection: 'app.bsky.feed.post',
  rkey: 'a',
  record,
  ...more,
});
const version1 = (kind: string, body: object) =>
  decodeJetstream(
    JSON.stringify({ did: DID, time_us: Date.parse(SEEN) * 1000 + 456, cursor: 9, kind, [kind]: body }),
    NOW,
  );

function postOf(record: object, more = {}) {
  const { events, reason } = version1('commit', commitOf({ text: 'Kettle died', ...record }, more));
  expect(reason).toBeUndefined();
  return postSchema.parse((events[0] as { post: unknown }).post);
}

const external = { uri: 'https://news.example/a', title: 'Kettles recalled', description: 'All of them' };

describe('a Jetstream frame', () => {
  it('gives a reply with its thread, links and hashtags', () => {
    const post = postOf({
      createdAt: '2026-12-23T05:26:39.123456+01:00',
      langs: ['de', 'en'],
      reply: { root: { uri: uri('root') }, parent: { uri: uri('parent') } },
      facets: [
        { features: [{ uri: 'https://shop.example/k' }, { tag: 'Tea' }, { did: DID }, { uri: 'javascript:1' }] },
      ],
      tags: ['tea', 'rage'],
    });
    expect(post).toEqual({
      source: 'bluesky',
      id: uri('a'),
      kind: 'reply',
      author: DID,
      createdAt: '2026-12-23T04:26:39.123Z',
      receivedAt: NOW,
      lang: 'en',
      url: `https://bsky.app/profile/${DID}/post/a`,
      text: 'Kettle died',
      parentId: uri('parent'),
      rootId: uri('root'),
      links: ['https://shop.example/k'],
      hashtags: ['tea', 'rage'],
    });
  });

  it.each([
    [{ embed: { external } }, { kind: 'news', title: 'Kettles recalled', text: 'Kettle died', links: [external.uri] }],
    [
      { embed: { external }, text: '' },
      { kind: 'news', text: 'All of them' },
    ],
    [{ embed: { external: { ...external, uri: 'https://pictures.example/a.gif?w=2' } } }, { kind: 'post' }],
    [{ embed: { record: { uri: uri('q') } } }, { kind: 'quote', parentId: uri('q') }],
    [
      { embed: { record: { record: { uri: uri('q') } }, media: { external } } },
      { kind: 'quote', links: [external.uri] },
    ],
    [{ embed: { record: { uri: `at://${DID}/app.bsky.graph.list/l` } } }, { kind: 'post' }],
  ])('reads the embed of %j', (record, expected) => {
    expect(postOf(record)).toMatchObject(expected);
  });

  it.each(['1970-01-01T00:00:00Z', '2099-01-01T00:00:00Z', '2026-12-23T08:00:00Z', 'soon', undefined])(
    'dates a post that claims %s at the time that Jetstream saw it',
    (createdAt) => expect(postOf({ createdAt }).createdAt).toBe(SEEN),
  );

  it('versions edits by their revision', () => {
    const [first, second] = ['3mzaaaaaaaa2b', '3mzaaaaabaa2b'].map((rev) => postOf({}, { operation: 'update', rev }));
    expect(first.editedAt).toMatch(/^202[67]-/);
    expect(second.editedAt! > first.editedAt!).toBe(true);
  });

  it.each([
    [{ active: true }, ['active']],
    [{ active: false, status: 'takendown' }, ['suspended']],
    [{ active: false, status: 'deactivated' }, ['suspended']],
    [{ active: false, status: 'deleted' }, ['deleted']],
    [{ active: false, status: 'throttled' }, []],
  ])('reads the account %j', (account, states) => {
    const { events, position } = version1('account', { ...account, seq: 91 });
    expect(events).toMatchObject(states.map((state) => ({ type: 'account', author: DID, state, changedAt: SEEN })));
    expect(position?.sequence).toBe(9);
  });

  it('gives the same events in both protocols', async () => {
    const operation = fc.constantFrom('create', 'update', 'delete');
    await fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), operation, (text, operation) => {
        const commit = commitOf({ text }, { operation });
        const payload = {
          $type: 'network.bsky.jetstream.subscribeEvents#commit',
          seq: 9,
          did: DID,
          time: SEEN,
          ...commit,
        };
        const decoded = decodeJetstream(JSON.stringify({ $type: 'message', payload }), NOW);
        expect(decoded.events).toHaveLength(1);
        expect(decoded).toEqual(version1('commit', commit));
      }),
      SEEDED,
    );
  });

  it('keeps a post whatever its details hold', async () => {
    const names = fc.constantFrom('createdAt', 'langs', 'tags', 'facets', 'reply', 'embed');
    await fc.assert(
      fc.property(fc.dictionary(names, fc.jsonValue({ maxDepth: 2 })), (details) => {
        expect(postOf(details).text).toBe('Kettle died');
      }),
      SEEDED,
    );
  });

  it('gives a reason for rubbish, and the position and identity too where only the record is bad', async () => {
    await fc.assert(
      fc.property(fc.oneof(fc.string(), fc.json({ maxDepth: 2 })), (rubbish) => {
        expect(decodeJetstream(rubbish, NOW)).toEqual({ events: [], reason: expect.any(String) });
        expect(version1('commit', commitOf(rubbish))).toMatchObject({
          reason: expect.any(String),
          position: { timeMs: Date.parse(SEEN), sequence: 9 },
          post: { id: uri('a') },
        });
      }),
      SEEDED,
    );
  });
});
