import * as fc from 'fast-check';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scoredPost } from '../../../test/support/invented-posts.js';
import { until } from '../../../test/support/until.js';
import { Catalogue } from './catalogue.js';
import { DeadLettersRepository } from './dead-letters.repository.js';
import { EmbeddedDatabase } from './embedded-database.js';
import { FiguresRepository } from './figures.repository.js';
import { ImportsRepository } from './imports.repository.js';
import { MarksRepository } from './marks.repository.js';
import { Matcher } from './matcher.js';
import { migrate } from './migrations.js';
import { OrphansRepository } from './orphans.repository.js';
import { PostWritesRepository } from './post-writes.repository.js';
import { PostsRepository } from './posts.repository.js';
import { PurgeRepository } from './purge.repository.js';
import { RollupsRepository } from './rollups.repository.js';
import { ALL_POSTS } from './selection.js';
import { StateRepository } from './state.repository.js';
import { addSums, figuresOf } from './sums.js';

const folder = mkdtempSync(join(tmpdir(), 'moodwire-store-'));
const database = await EmbeddedDatabase.open(folder);
const marks = new MarksRepository(database);
const writes = new PostWritesRepository(database, marks);
const posts = new PostsRepository(database);
const figures = new FiguresRepository(database);
const rollups = new RollupsRepository(database);
const imports = new ImportsRepository(database, marks);
const orphans = new OrphansRepository(database, marks);
const deadLetters = new DeadLettersRepository(database);
const purge = new PurgeRepository(database, new StateRepository(database), marks);

// Each test has a day, and a source, of its own.
let day = 0;
let source;
let range;
beforeAll(() => migrate(database));
beforeEach(() => {
  const from = Date.UTC(2026, 0, ++day);
  range = { from, to: from + 86_400_000 };
  source = `shop${day}`;
});
afterAll(async () => {
  await database.close();
  rmSync(folder, { recursive: true });
});

const at = (seconds) => new Date(range.from + seconds * 1000).toISOString();
const arrived = (id, seconds, overrides = {}, importId = undefined) => ({
  type: 'post',
  post: scoredPost(id, at(seconds), { source, ...overrides }),
  importId,
});
const deleted = (id) => ({ type: 'delete', source, id, receivedAt: at(0) });
const stored = (filter = {}) => posts.newest({ selection: ALL_POSTS, range, limit: 1000, ...filter });
const storedIds = async () => (await stored()).map(({ id }) => id).sort();

let version = 0;
async function counted(edges = [range.from, range.to]) {
  await writes.endMark();
  const pending = await marks.pending();
  await rollups.recount(
    [...new Set(pending.flatMap(({ minutes }) => minutes))],
    [{ ...ALL_POSTS, key: '' }],
    ++version,
  );
  await marks.clear(pending);
  return figuresOf(addSums((await figures.sumsBetween(edges, [ALL_POSTS]))[0]));
}

it('gives a post back as it was stored, whatever its text holds', async () => {
  const awkward = `'); DROP TABLE posts; -- \\ \0 \n {x:String} "é" 😂`;
  const { post } = arrived(awkward, 1.234, {
    text: awkward,
    author: awkward,
    fingerprint: 'abc',
    editedAt: at(5),
    links: ['https://shop.example/a'],
    followers: 0,
    fields: { [awkward]: awkward },
  });
  const unscored = { status: 'empty', emotion: null, emotions: null, intensity: null, vad: null };
  const empty = arrived('empty', 0, unscored).post;
  for (let round = 0; round < 2; round++)
    await writes.apply([post, empty].map((each) => ({ type: 'post', post: each })));

  expect(await stored()).toEqual([post, empty]);
  expect(await posts.withId(source, awkward)).toEqual([{ source, id: awkward, fingerprint: 'abc' }]);
  expect(await counted()).toMatchObject({ posts: 2, scored: 1, unscored: { empty: 1 }, vad: { valence: -0.5 } });
});

it('equals a plain recount after any mix of repeats, edits and deletes, in any batches', async () => {
  const event = fc.record({
    id: fc.integer({ min: 0, max: 39 }).map(String),
    seconds: fc.integer({ min: 0, max: 400 }),
    edit: fc.constantFrom(0, 0, 0, 1, 2),
    emotion: fc.constantFrom('anger', 'joy', 'neutral'),
    remove: fc.integer({ min: 0, max: 14 }).map((roll) => roll === 7),
  });
  const batches = await fc.sample(fc.array(event, { minLength: 5, maxLength: 30 }), { seed: 7, numRuns: 10 });
  const expected = new Map();
  for (const batch of batches) {
    for (const each of batch) {
      const known = expected.get(each.id);
      if (each.remove) expected.set(each.id, { gone: true });
      else if (!known) expected.set(each.id, each);
      else if (!known.gone && each.edit > known.edit) expected.set(each.id, { ...each, seconds: known.seconds });
    }
    await writes.apply(
      batch.map(({ id, seconds, edit, emotion, remove }) =>
        remove ? deleted(id) : arrived(id, seconds, { emotion, editedAt: edit ? at(1000 + edit) : undefined }),
      ),
    );
  }

  const kept = [...expected.values()].filter(({ gone }) => !gone);
  const lines = (list) => list.map(({ id, createdAt, emotion }) => `${id} ${createdAt} ${emotion}`).sort();
  expect(kept.length).toBeLessThan(expected.size);
  expect(lines(await stored())).toEqual(lines(kept.map((post) => ({ ...post, createdAt: at(post.seconds) }))));
  for (const [from, to] of [
    [0, 600],
    [17, 301],
    [61, 100],
  ]) {
    const inside = kept.filter(({ seconds }) => seconds >= from && seconds < to);
    const found = await counted([range.from + from * 1000, range.from + to * 1000]);
    expect(found).toMatchObject({
      posts: inside.length,
      emotions: { joy: inside.filter(({ emotion }) => emotion === 'joy').length },
    });
  }
});

it("empties a minute when its last post is deleted, and ignores the post's replay", async () => {
  await writes.apply([arrived('1', 0)]);
  expect((await counted()).posts).toBe(1);
  await writes.apply([deleted('1')]);
  await writes.apply([arrived('1', 0, { editedAt: at(9) })]);
  expect(await counted()).toMatchObject({ posts: 0, vad: null });
});

it('does not let a slow recount overwrite a newer one', async () => {
  await writes.apply([arrived('1', 0)]);
  await counted();
  await database.insert('rollups', [{ minute: at(0), version: version - 1, posts: 99 }]);
  expect((await counted()).posts).toBe(1);
});

it('leaves a mark when a write fails half way', async () => {
  const minutes = [range.from / 1000];
  await expect(marks.around(minutes, () => Promise.reject(new Error('cut off')))).rejects.toThrow('cut off');
  expect(await marks.pending()).toMatchObject([{ ended: false, minutes }]);
});

it('pages through posts that share a time without a gap or a repeat', async () => {
  await writes.apply(['a', 'b', 'c', 'd', 'e'].map((id, index) => arrived(id, index < 4 ? 5 : 1)));
  const first = await stored({ limit: 2 });
  const rest = await stored({ after: { time: Date.parse(at(5)), key: `${source}\u001f${first[1].id}` } });
  expect([...first, ...rest].map(({ id }) => id)).toEqual(['d', 'c', 'b', 'a', 'e']);
});

it('fills a page even when most of the newest rows are deleted', async () => {
  const ids = Array.from({ length: 60 }, (_, index) => String(index));
  await writes.apply(ids.map((id) => arrived(id, Number(id))));
  expect((await stored({ limit: 2 })).map(({ id }) => id)).toEqual(['59', '58']);
  await writes.apply(ids.slice(10).map(deleted));
  expect((await stored({ limit: 2 })).map(({ id }) => id)).toEqual(['9', '8']);
});

it("hides a suspended account's posts until it is active again", async () => {
  const account = (state, seconds) => ({ type: 'account', source, author: 'wren', state, changedAt: at(seconds) });
  const rows = await writes.apply([arrived('1', 0, { author: 'wren' }), arrived('2', 0, { author: 'rook' })]);
  await counted();
  expect(await writes.visible(rows)).toEqual(rows);

  expect(await writes.changeAccounts([account('suspended', 10)])).toEqual([{ source, id: '1' }]);
  expect(await writes.visible(rows)).toEqual([rows[1]]);
  expect((await counted()).posts).toBe(1);
  await writes.changeAccounts([account('active', 20)]);
  await writes.changeAccounts([account('suspended', 10)]);
  expect((await counted()).posts).toBe(2);
});

it("deletes a deleted post's reposts, whenever they came, and leaves its replies", async () => {
  const [repost, reply] = ['repost', 'reply'].map((kind) => ({ kind, parentId: 'first' }));
  await writes.apply([arrived('first', 0), arrived('early', 1, repost), arrived('reply', 2, reply)]);
  await writes.apply([arrived('other', 3, { kind: 'repost', parentId: 'reply' }), deleted('first')]);
  await writes.apply([arrived('late', 4, repost)]);
  await counted();

  expect((await orphans.deleteSome()).map(({ id }) => id).sort()).toEqual(['early', 'late']);
  expect(await storedIds()).toEqual(['other', 'reply']);
  expect((await counted()).posts).toBe(2);
  expect(await orphans.deleteSome()).toEqual([]);
});

it("never brings back a deleted account's posts, nor their reposts", async () => {
  const account = (state, seconds) => ({ type: 'account', source, author: 'wren', state, changedAt: at(seconds) });
  const batch = [arrived('1', 0, { author: 'wren' }), arrived('2', 1, { kind: 'repost', parentId: '1' })];
  await writes.apply(batch);
  await writes.changeAccounts([account('deleted', 10)]);
  while ((await orphans.deleteSome()).length > 0);

  await writes.changeAccounts([account('active', 20)]);
  await writes.apply([...batch, arrived('3', 30, { author: 'wren' })]);
  expect(await storedIds()).toEqual(['3']);
});

it('picks the same posts from those at hand as from its tables', async () => {
  await writes.apply([
    arrived('1', 3, { title: 'Kettles', text: `"Lovely" kettle's 😂`, emotion: 'joy', lang: 'en-GB' }),
    arrived('2', 2, { author: 'wren', fields: { region: 'north' }, links: ['https://shop.example/a'] }),
    arrived('3', 1, { status: 'empty', emotion: null, text: '', kind: 'repost' }),
  ]);
  const queries = ['kettle*', '😂 emotion:joy lang:en', 'site:shop.example', 'NOT emotion:anger', 'zebra'];
  const fields = { region: 'north', author: 'wren', lang: '', kind: 'repost', source };
  const selections = [
    ...queries.map((q) => ({ q })),
    ...Object.entries(fields).map(([field, value]) => ({ field, value })),
  ].map((filter) => new Catalogue([]).select(filter));

  const pages = await new Matcher(database).match(await stored(), selections);
  expect(pages).toEqual(await posts.newestOfEach(selections, range, 10));
  expect(pages.map((page) => page.map(({ id }) => id).join(''))).toEqual([
    '12',
    '1',
    '2',
    '13',
    '',
    '2',
    '2',
    '23',
    '3',
    '123',
  ]);
});

it('undoes an import, keeping what others delivered too and leaving no tombstones', async () => {
  await writes.apply([arrived('live', 0)]);
  await writes.apply(['live', 'only', 'shared', 'later'].map((id) => arrived(id, 0, {}, 'first')));
  await writes.apply([arrived('shared', 0, {}, 'second'), arrived('later', 0)]);
  expect([await imports.countNew('first'), await imports.countNew('second')]).toEqual([3, 0]);

  expect(await imports.undo('first')).toBe(1);
  expect(await storedIds()).toEqual(['later', 'live', 'shared']);
  await imports.undo('second');
  expect((await counted()).posts).toBe(2);

  await writes.apply([arrived('only', 3600, {}, 'third')]);
  await writes.apply([arrived('only', 0, {}, 'fourth')]);
  expect((await stored())[0]).toMatchObject({ id: 'only', createdAt: at(3600) });
  expect((await counted()).posts).toBe(3);
});

it('takes deleted text out of every part, and off the disk', async () => {
  await database.command('SYSTEM STOP MERGES posts');
  await writes.apply([arrived('1', 0), arrived('2', 0, { author: 'gone' }), arrived('3', 0)]);
  const letter = { origin: 'test', stage: 'ingest', reason: 'bad time', bytes: 'eA==', receivedAt: at(0) };
  await deadLetters.add(['1', '3'].map((id) => ({ ...letter, position: id, post: { source, id } })));
  await writes.apply([deleted('1')]);
  await writes.changeAccounts([{ type: 'account', source, author: 'gone', state: 'deleted', changedAt: at(1) }]);
  const texts = () =>
    database.query('SELECT text, _part AS part FROM posts WHERE source = {source:String}', { source });
  const before = await texts();
  expect(before).toHaveLength(3);

  await orphans.deleteSome();
  await database.command('SYSTEM START MERGES posts');
  await purge.purgeDeletedText();

  expect(await texts()).toMatchObject([{ text: arrived('3', 0).post.text }]);
  expect(await deadLetters.list({ limit: 10 })).toMatchObject([{ position: '3' }]);
  const partOnDisk = `SELECT name FROM system.parts WHERE table = 'posts' AND name = {part:String}`;
  await until(async () => expect(await database.query(partOnDisk, { part: before[0].part })).toEqual([]));
});

it('keeps a dead letter once, however often it is replayed', async () => {
  const letter = {
    origin: 'file',
    position: '7',
    stage: 'ingest',
    reason: 'no text',
    bytes: 'e30=',
    receivedAt: at(0),
  };
  await deadLetters.add([letter]);
  await deadLetters.add([letter]);
  expect(await deadLetters.list({ limit: 10, origin: 'file' })).toEqual([letter]);
  await deadLetters.remove([letter]);
  expect(await deadLetters.list({ limit: 10, origin: 'file' })).toEqual([]);
});

it('expires posts by their arrival, with their figures, and keeps tombstones', async () => {
  const [long, lately] = ['2001-01-01T00:00:00.000Z', '2001-03-01T00:00:00.000Z'];
  const cutoff = Date.parse('2001-02-01');
  await writes.apply([
    arrived('old', 0, { receivedAt: long }, 'first'),
    arrived('alone in its minute', 120, { receivedAt: long }),
    arrived('edited', 1, { receivedAt: long }),
    arrived('dated long ago', 2, { receivedAt: lately }),
    { ...deleted('deleted'), receivedAt: long },
  ]);
  await writes.apply([arrived('edited', 1, { receivedAt: lately, editedAt: at(9) }), arrived('old', 0)]);
  const letter = { origin: source, stage: 'ingest', reason: 'no text', bytes: 'e30=' };
  await deadLetters.add([long, lately].map((receivedAt) => ({ ...letter, position: receivedAt, receivedAt })));
  await database.insert('import_log', [{ id: source, started_at: long }]);
  expect((await counted()).posts).toBe(4);

  await purge.expire(cutoff);
  expect(await storedIds()).toEqual(['dated long ago', 'edited']);
  expect((await counted()).posts).toBe(2);
  expect(await deadLetters.list({ limit: 10, origin: source })).toMatchObject([{ position: lately }]);
  expect(await database.query('SELECT id FROM import_log')).toEqual([]);

  await purge.purgeRollups([''], Date.now());
  expect(await database.query('SELECT minute FROM rollups WHERE posts = 0')).toEqual([]);
  expect((await counted()).posts).toBe(2);

  const keysIn = async (table) =>
    (await database.query(`SELECT DISTINCT key FROM ${table} WHERE startsWith(key, '${source}') ORDER BY key`)).map(
      ({ key }) => key.slice(source.length + 1),
    );
  await purge.expire(cutoff);
  expect([(await keysIn('post_times')).length, await keysIn('sightings')]).toEqual([5, ['old']]);
  await database.command(`ALTER TABLE post_times UPDATE noted_at = '2001-01-01 00:00:00' WHERE true`);
  await purge.expire(cutoff);
  expect([await keysIn('post_times'), await keysIn('sightings')]).toEqual([
    ['dated long ago', 'deleted', 'edited'],
    [],
  ]);

  await writes.apply([arrived('deleted', 5), arrived('old', 0)]);
  expect(await storedIds()).toEqual(['dated long ago', 'edited', 'old']);
});
