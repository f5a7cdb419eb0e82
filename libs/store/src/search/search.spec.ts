import * as fc from 'fast-check';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scoredPost } from '../../../../test/support/invented-posts.js';
import { EmbeddedDatabase } from '../embedded-database.js';
import { MarksRepository } from '../marks.repository.js';
import { migrate } from '../migrations.js';
import { PostWritesRepository } from '../post-writes.repository.js';
import { sql } from '../sql.js';
import { highlighted } from './highlights.js';
import { parseQuery } from './parse-query.js';
import { conditionOf } from './query-condition.js';
import { quoted } from './query.js';

const folder = mkdtempSync(join(tmpdir(), 'moodwire-search-'));
const database = await EmbeddedDatabase.open(folder);
beforeAll(() => migrate(database));
afterAll(async () => {
  await database.close();
  rmSync(folder, { recursive: true });
});

function store(source, posts) {
  const events = posts.map((post, id) => ({
    type: 'post',
    post: scoredPost(String(id), '2026-12-23', { ...post, source }),
  }));
  return new PostWritesRepository(database, new MarksRepository(database)).apply(events);
}

async function found(source, query) {
  const rows = await database.query(
    sql`SELECT key FROM current_posts WHERE source = '${source}' AND ${conditionOf(parseQuery(query))}`,
  );
  return rows.map(({ key }) => Number(key.split('\u001f')[1])).sort((a, b) => a - b);
}

describe('against a plain matcher', () => {
  const SPELLINGS = {
    orbit: ['orbit', 'Orbit', 'ORBÍT'],
    orbiter: ['orbiter'],
    phone: ['phone', 'ｐｈｏｎｅ'],
    cafe: ['cafe', 'Café', 'cafe\u0301'],
    strasse: ['strasse', 'Straße'],
    dead: ['dead'],
    x1: ['x1', 'X1'],
  };
  const token = fc.constantFrom(...Object.keys(SPELLINGS)).chain((word) =>
    fc.record({
      word: fc.constant(word),
      written: fc.constantFrom(...SPELLINGS[word]),
      sigil: fc.constantFrom('', '', '', '#', '@'),
    }),
  );
  const write = (tokens, gap = ' ') => tokens.map(({ sigil, written }) => sigil + written).join(gap);
  const post = fc.record({
    tokens: fc.array(token, { minLength: 1, maxLength: 9 }),
    gap: fc.constantFrom(' ', ', ', '\n', ' &amp; ', ' https://t.example/phone '),
    region: fc.constantFrom('North', 'nörth east', 'south'),
    emotion: fc.constantFrom('anger', 'joy'),
  });

  // Each query comes as its text, and as a function on a post's list of tokens.
  const words = fc.tuple(fc.array(token, { minLength: 1, maxLength: 2 }), fc.boolean()).map(([sought, prefix]) => {
    const fits = (have, { word, sigil }, last) =>
      have && (!sigil || sigil === have.sigil) && (prefix && last ? have.word.startsWith(word) : have.word === word);
    const spans = ({ tokens }) =>
      tokens.flatMap((_, at) =>
        sought.every((each, i) => fits(tokens[at + i], each, i === sought.length - 1))
          ? [[at, at + sought.length]]
          : [],
      );
    const text = (sought.length > 1 ? `"${write(sought)}"` : write(sought)) + (prefix ? '*' : '');
    return { text, spans, holds: (post) => spans(post).length > 0 };
  });
  const side = fc.array(words, { minLength: 1, maxLength: 2 });
  const near = fc.tuple(side, side, fc.nat(3)).map(([left, right, distance]) => ({
    text: [left, right].map((parts) => `(${parts.map(({ text }) => text).join(' OR ')})`).join(` NEAR/${distance} `),
    holds: (post) => {
      const [lefts, rights] = [left, right].map((parts) => parts.flatMap(({ spans }) => spans(post)));
      const gaps = lefts.flatMap((a) => rights.flatMap((b) => [b[0] - a[1], a[0] - b[1]]));
      return gaps.some((gap) => gap >= 0 && gap <= distance);
    },
  }));
  const field = fc.constantFrom(
    { text: 'region:north', holds: ({ region }) => region === 'North' },
    { text: 'Region:"NORTH EAST"', holds: ({ region }) => region === 'nörth east' },
    { text: 'region:nor*', holds: ({ region }) => region !== 'south' },
    { text: 'emotion:Joy', holds: ({ emotion }) => emotion === 'joy' },
  );
  const join = (parts, operator, method) => ({
    text: `(${parts.map(({ text }) => text).join(operator)})`,
    holds: (post) => parts[method](({ holds }) => holds(post)),
  });
  const { query } = fc.letrec((tie) => ({
    query: fc.oneof(
      { maxDepth: 3 },
      words,
      near,
      field,
      tie('query').map(({ text, holds }) => ({ text: `NOT ${text}`, holds: (post) => !holds(post) })),
      fc
        .tuple(fc.array(tie('query'), { minLength: 2, maxLength: 3 }), fc.constantFrom(' ', ' AND '))
        .map(([parts, and]) => join(parts, and, 'every')),
      fc.array(tie('query'), { minLength: 2, maxLength: 3 }).map((parts) => join(parts, ' OR ', 'some')),
      fc.array(words, { minLength: 10, maxLength: 14 }).map((parts) => join(parts, ' OR ', 'some')),
    ),
  }));

  it('finds the same posts for any query', async () => {
    const posts = await fc.sample(post, { seed: 1, numRuns: 300 });
    await store(
      'any',
      posts.map(({ tokens, gap, region, emotion }) => ({ text: write(tokens, gap), fields: { region }, emotion })),
    );
    const agree = fc.property(query, async ({ text, holds }) => {
      expect(await found('any', text)).toEqual(posts.flatMap((post, id) => (holds(post) ? [id] : [])));
    });
    await fc.assert(agree, { seed: 2, numRuns: 150, endOnFailure: true });
  });
});

describe('examples', () => {
  beforeAll(() =>
    store('few', [
      {
        text: "Orbit's new phone doesn't charge 😡",
        author: 'Wrén',
        lang: 'en-GB',
        links: ['https://news.shop.example/a?b=1'],
      },
      { text: 'The satellite is in orbit, phone home' },
      { title: 'Low orbit', text: 'Battery prices fall', fields: { 'Page Type': `'); DROP TABLE posts; -- "x" \\` } },
    ]),
  );

  it.each([
    ['orbit NEAR/5 (phone OR battery) NOT satellite', [0]],
    ['orbit -satellite', [0, 2]],
    ['low OR satellite phone', [1, 2]],
    ['“doesn’t charge”', [0]],
    ['"orbit battery"', []],
    ['😡', [0]],
    ['author:@wren lang:en site:shop.example', [0]],
    ['site:hop.example', []],
    ['https://news.shop.example/a?b=1', [0]],
    [`"page type":${quoted(`'); DROP TABLE posts; -- "x" \\`)}`, [2]],
  ])('%s', async (query, ids) => {
    expect(await found('few', query)).toEqual(ids);
  });
});

it('puts no text of a query into SQL', () => {
  const { text, params } = conditionOf(
    parseQuery(`zebra* "zebra's {x:String}" NEAR/2 #zebra zebra:"zebra'" OR https://zebra.example`),
  );
  expect(text).not.toMatch(/zebra|'/);
  expect(JSON.stringify(params)).toContain('zebra');
});

it.each([
  ['orbit AND', 9, 'expected a word'],
  ['orbit OR OR phone', 9, 'expected a word'],
  ['(orbit OR phone', 15, 'never closed'],
  ['orbit) phone', 5, 'closes nothing'],
  ['orbit "dead phone', 17, 'quote is never closed'],
  ['orbit NEAR phone', 6, 'needs a distance'],
  ['orbit NEAR/2 (dead phone)', 14, 'NEAR joins words'],
  ['orbit or phone', 6, 'OR in capitals'],
  ['orbit NEAR/2 (phone or battery)', 20, 'OR in capitals'],
  ['orbit ph*ne', 6, '* can only end'],
  ['orbit emotion:rage', 6, 'one of anger'],
  ['author: wren', 0, 'must follow the colon'],
  ['orbit ???', 6, 'no word'],
  ['('.repeat(500), 20, 'brackets may be'],
])('points at the fault in %s', (query, position, fault) => {
  expect(() => parseQuery(query)).toThrow(
    expect.objectContaining({ message: expect.stringContaining(fault), place: expect.objectContaining({ position }) }),
  );
});

it('highlights what is sought, and not what is excluded', () => {
  const text = '😂 #Orbit’s dead batteries, no satellite';
  const [{ highlights }] = highlighted([{ text }], [parseQuery('orbit "dead batter*" OR NOT satellite')]);
  expect(highlights.text.map(([start, end]) => text.slice(start, end))).toEqual(['#Orbit', 'dead batteries']);
});
