import * as fc from 'fast-check';
import { KEY_SEPARATOR, postKey } from '#contracts/identity';
import { postSchema } from '#contracts/post';
import { deadLetter } from './dead-letter.js';
import { decodeBytes } from './decode-record.js';
import { parseJson } from '../json-text.js';

const receivedAt = '2027-01-02T12:00:00.000Z';
const live = { source: 'api', receivedAt, clock: 'live' } as const;

const decodeRecord = (value, context) => decodeBytes(JSON.stringify(value), context);
const postsOf = (value, context = {}) => decodeRecord(value, { ...live, ...context }).events.map((event) => event.post);
const postOf = (value, context = {}) => postsOf(value, context)[0];

describe("Moodwire's own records", () => {
  it('keeps every part, and the unknown keys as fields', () => {
    const record = { id: 41, source: 'shop', author: 'wren', createdAt: '2026-12-23T05:26:39+01:00', lang: 'en' };
    const text = 'Died again #Kettle, see https://shop.example/a#top.';
    expect(postOf({ ...record, text, fields: { region: 'north', stars: 1 }, store: { town: 'Leeds' } })).toEqual({
      ...record,
      id: '41',
      kind: 'post',
      createdAt: '2026-12-23T04:26:39.000Z',
      receivedAt,
      text,
      links: ['https://shop.example/a#top'],
      hashtags: ['kettle'],
      fields: { region: 'north', stars: '1', 'store.town': 'Leeds' },
    });
  });

  it('makes a news item of a title, unless the kind says otherwise', () => {
    expect(postOf({ title: 'Kettles recalled' })).toMatchObject({ kind: 'news', text: '' });
    expect(postOf({ title: 'Mine too', kind: 'reply' }).kind).toBe('reply');
  });

  it('keeps long numeric ids exact, and leaves digits in a text alone', () => {
    const text = ': 12345678901234567890, "id": 12345678901234567890}';
    const { events } = decodeBytes(`{"id": 9007199254740993, "text":${JSON.stringify(text)}}`, live);
    expect(events).toMatchObject([{ post: { id: '9007199254740993', text } }]);
  });

  it('gives a post without an id the same one whenever it arrives', () => {
    for (const record of [{ text: 'hi' }, { text: 'hi', createdAt: '2099-01-01' }]) {
      expect(postOf(record, { receivedAt: '2027-03-01T00:00:00.000Z' }).id).toBe(postOf(record).id);
    }
    const variants = [{}, { author: 'wren' }, { source: 'shop' }, { createdAt: '2026-01-01' }, { text: 'ho' }];
    expect(new Set(variants.map((part) => postOf({ text: 'hi', ...part }).id)).size).toBe(5);
  });

  it("counts a live post with an impossible time at its arrival, and keeps an import's own", () => {
    for (const createdAt of ['1970-01-01T00:00:00.000Z', '2099-01-01T00:00:00.000Z']) {
      expect(postOf({ text: 'hi', createdAt }).createdAt).toBe(receivedAt);
      expect(postOf({ text: 'hi', createdAt }, { clock: 'own' }).createdAt).toBe(createdAt);
    }
    expect(postOf({ text: 'hi', createdAt: '2015-02-24' }).createdAt).toBe('2015-02-24T00:00:00.000Z');
  });

  it('takes deletes and edits', () => {
    expect(decodeRecord({ type: 'delete', id: 41 }, live).events).toEqual([
      { type: 'delete', source: 'api', id: '41', receivedAt },
    ]);
    expect(postOf({ id: '41', text: 'hi', editedAt: 1797999999 }).editedAt).toBe('2026-12-23T04:26:39.000Z');
  });

  it.each([
    ['{"text": "hi"', /malformed JSON/],
    ['"hi"', /must be a JSON object/],
    ['{"id": "1"}', /"text" is missing/],
    ['{"text": 7}', /"text" must be a string, not a number/],
    ['{"text": "hi", "id": {}}', /"id" must be a string or a number/],
    ['{"text": "hi", "createdAt": "soon"}', /"soon" is not a date/],
    ['{"text": "hi", "kind": "shout"}', /"kind" must be one of/],
    ['{"text": "hi", "fields": [1]}', /"fields" must be an object/],
    ['{"text": "hi", "id": "a\\u001fb"}', /control character/],
    ['{"type": "delete"}', /needs the id/],
    [`{"text": "${'a'.repeat(200_001)}"}`, /longer than 200,000/],
  ])('gives the reason for bad record %#', (record, reason) => {
    expect(decodeBytes(Buffer.from(record), live)).toEqual({ events: [], reason: expect.stringMatching(reason) });
  });

  it('reads other JSON by a mapping', () => {
    const mapping = { text: 'review.body', id: 'key', time: 'at', author: 'by.name' };
    const record = {
      key: 7,
      at: 1797999999000,
      kind: 'review',
      review: { body: 'Leaks', stars: 1 },
      by: { name: 'wren' },
    };
    const post = postOf(record, { mapping });
    expect(post).toMatchObject({ id: '7', text: 'Leaks', author: 'wren', createdAt: '2026-12-23T04:26:39.000Z' });
    expect(post.fields).toEqual({ kind: 'review', 'review.stars': '1' });
  });

  it('ties a dead letter to the post that it claims to be', () => {
    const record = '{"id":41,"text":7}';
    const letter = deadLetter({ origin: 'http', position: '0', reason: 'bad', record, source: 'api', receivedAt });
    expect(letter).toMatchObject({ post: { source: 'api', id: '41' }, bytes: btoa(record) });
  });
});

describe("X's records", () => {
  const whole = 'Great start but then it caught fire & smoked';
  const escaped = whole.replace('&', '&amp;');
  const repost = { source: 'x', id: '22', kind: 'repost', parentId: '11', author: 'finch', text: whole, followers: 9 };

  it('gives a v1.1 repost the whole text of its original', () => {
    const original = { id_str: '11', text: 'Great start but…', extended_tweet: { full_text: escaped } };
    const user = { screen_name: 'finch', followers_count: 9 };
    const tweet = {
      id_str: '22',
      text: 'RT @wren: Great start but…',
      created_at: 'Wed Dec 23 04:26:39 +0000 2026',
      user,
    };
    expect(postOf({ ...tweet, retweeted_status: original })).toMatchObject({
      ...repost,
      createdAt: '2026-12-23T04:26:39.000Z',
    });
  });

  it.each([
    ['referenced_tweets', 'note_tweet'],
    ['referenced_posts', 'note_post'],
  ])('does the same in v2 with %s, in a stream, a page or a flattened post', (references, note) => {
    const original = { id: '11', text: 'Great start but…', [note]: { text: escaped } };
    const user = { id: '5', username: 'finch', public_metrics: { followers_count: 9 } };
    const data = {
      id: '22',
      text: 'RT @wren: Great start but…',
      author_id: '5',
      [references]: [{ type: 'retweeted', id: '11' }],
    };
    const includes = { tweets: [original], users: [user] };
    expect(postsOf({ data, includes })).toMatchObject([repost]);
    expect(postsOf({ data: [data, { id: '23', text: 'hi', lang: 'qme' }], includes })).toMatchObject([
      repost,
      { id: '23' },
    ]);
    expect(postsOf({ ...data, author: user, [references]: [{ type: 'retweeted', ...original }] })).toMatchObject([
      repost,
    ]);
  });

  it('files an edit under the first id, as a later version', () => {
    const ids = ['1860000000000000000', '1860000100000000000', '1860000200000000000'];
    const versions = ids.map((id, at) =>
      postOf({ data: { id, text: 'hi', edit_history_tweet_ids: ids.slice(0, at + 1) } }),
    );
    expect(versions.map(({ id }) => id)).toEqual([ids[0], ids[0], ids[0]]);
    expect(versions[0].editedAt).toBeUndefined();
    expect(versions[2].editedAt > versions[1].editedAt).toBe(true);
  });

  it('keeps the good posts of a page with a bad one', () => {
    const data = [
      { id: '1', text: 'a', created_at: 'soon' },
      { id: '2', text: 'b' },
    ];
    expect(decodeRecord({ data, includes: {} }, live)).toMatchObject({
      events: [{ post: { id: '2' } }],
      reason: /soon/,
    });
  });

  it('takes delete notices and passes over the others', () => {
    expect(decodeRecord({ delete: { status: { id_str: '11' } } }, live).events).toMatchObject([
      { type: 'delete', source: 'x', id: '11' },
    ]);
    expect(decodeRecord({ limit: { track: 12 } }, live)).toEqual({ events: [] });
  });

  it("does not take another API's records for them", () => {
    expect(postOf({ id: '1', text: 'hi', author_id: '5' }).source).toBe('api');
  });
});

describe("Reddit's records", () => {
  const common = { id: 'abc', author: 'wren', subreddit: 'tea', created_utc: '1797999999', edited: false };

  it('keeps a comment and a submission with the same id apart', () => {
    const comment = postOf({ ...common, body: 'a &gt; b', parent_id: 't3_abc', link_id: 't3_abc' });
    expect(comment).toMatchObject({ source: 'reddit', id: 't1_abc', kind: 'reply', text: 'a > b', rootId: 't3_abc' });
    expect(postOf({ ...common, title: 'Kettles', selftext: '' })).toMatchObject({
      id: 't3_abc',
      kind: 'post',
      createdAt: '2026-12-23T04:26:39.000Z',
      fields: { subreddit: 'tea' },
    });
  });

  it('skips what was removed', () => {
    expect(decodeRecord({ ...common, body: '[removed]' }, live)).toEqual({ events: [] });
  });
});

describe('any record', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '1', ' ', '#', '"', '\\', ':', '\ud83d', '\ude02', 'é', KEY_SEPARATOR),
  });
  const keys = [
    'id',
    'id_str',
    'text',
    'title',
    'source',
    'author',
    'createdAt',
    'created_utc',
    'body',
    'fields',
    'data',
    'includes',
    'user',
    'entities',
    'referenced_tweets',
    'links',
    'fingerprint',
  ];
  const value = fc.oneof({ arbitrary: text, weight: 4 }, { arbitrary: fc.jsonValue({ maxDepth: 2 }), weight: 1 });
  const record = fc
    .tuple(text, fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 4 }))
    .map(([words, rest]) => ({ text: words, ...rest }));

  it('gives a reason or valid posts, which decode to themselves', async () => {
    let posts = 0;
    await fc.assert(
      fc.property(record, (given) => {
        const decoded = decodeRecord(given, live);
        expect(decodeRecord(given, live)).toEqual(decoded);
        expect(decoded.reason ?? '').not.toMatch(/undefined|not a function/);
        for (const { post } of decoded.events) {
          posts++;
          expect(postSchema.parse(post)).toEqual(post);
          expect(postKey(post).split(KEY_SEPARATOR)).toHaveLength(post.fingerprint ? 3 : 2);
          expect(JSON.stringify(post)).not.toMatch(/(?<!\\)(\\\\)*\\ud[89a-f]/);
          expect(postOf(parseJson(JSON.stringify(post)))).toEqual(post);
        }
      }),
      { seed: 7, numRuns: 1000 },
    );
    expect(posts).toBeGreaterThan(300);
  });
});
