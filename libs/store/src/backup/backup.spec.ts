import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { scoredPost } from '../../../../test/support/invented-posts.js';
import { DeadLettersRepository } from '../dead-letters.repository.js';
import { EmbeddedDatabase } from '../embedded-database.js';
import { FORMAT, MIGRATION_FILES } from '../format.js';
import { ImportsRepository } from '../imports.repository.js';
import { MarksRepository } from '../marks.repository.js';
import { formatOf, migrate, migratedNames } from '../migrations.js';
import { PostWritesRepository } from '../post-writes.repository.js';
import { TABLES, tablesIn, UNFINISHED_RESTORE } from '../tables.js';
import { encodeBackup, readBackup } from './backup-file.js';
import { holdsData, restore } from './restore.js';
import { storePages } from './store-pages.js';

const folder = mkdtempSync(join(tmpdir(), 'moodwire-backup-'));
const database = await EmbeddedDatabase.open(join(folder, 'store'));
const marks = new MarksRepository(database);
const writes = new PostWritesRepository(database, marks);

const AWKWARD = `'); DROP TABLE posts; -- \\ \0 \r\n\n; \u2028 {x:String} "é" 😂`;
const TIME = '2026-03-01T10:00:00.123Z';
const SMALL_PAGES = { rows: 7, bytes: 20_000 };
const arrived = (id, overrides = {}, importId = undefined) => ({
  type: 'post',
  post: scoredPost(id, TIME, overrides),
  importId,
});
const deleted = (id) => ({ type: 'delete', source: 'shop', id, receivedAt: TIME });
const saved = (bytes) => {
  writeFileSync(join(folder, 'a.backup'), bytes);
  return join(folder, 'a.backup');
};
const backUp = (options = {}) => buffer(encodeBackup(storePages(database, options)));
const bodyOf = (bytes) => gunzipSync(bytes).toString().split('\n').slice(1).sort();
const rewritten = (change) => gzipSync(change(gunzipSync(whole).toString()));
const texts = async () => (await database.query('SELECT text FROM current_posts')).map(({ text }) => text);
const counted = async () =>
  (await database.query(`SELECT sum(posts) AS n FROM minute_figures WHERE monitor = ''`))[0].n;

let whole;
beforeAll(async () => {
  await migrate(database);
  await database.command('SYSTEM STOP MERGES');
  await writes.apply([
    ...Array.from({ length: 20 }, (_, index) =>
      arrived(`${AWKWARD}${index}`, { text: AWKWARD, fields: { a: AWKWARD } }),
    ),
    ...['long 1', 'long 2', 'long 3'].map((id) => arrived(id, { text: 'still waiting '.repeat(1000) })),
    arrived('deleted', { text: 'a secret post' }),
    arrived('edited', { text: 'a secret draft' }),
    arrived('left', { text: 'a secret of an account', author: 'gone' }),
    arrived('hidden', { text: 'suspended for now', author: 'away' }),
  ]);
  await writes.apply([deleted('deleted'), arrived('edited', { text: 'second thoughts', editedAt: TIME })]);
  const account = (author, state) => ({ type: 'account', source: 'shop', author, state, changedAt: TIME });
  await writes.changeAccounts([account('gone', 'deleted'), account('away', 'suspended')]);
  await writes.endMark();
  const letter = { origin: 'http', stage: 'ingest', bytes: '', receivedAt: TIME };
  await new DeadLettersRepository(database).add([
    { ...letter, position: '1', reason: 'a secret record', post: { source: 'shop', id: 'deleted' } },
    { ...letter, position: '2', reason: 'no text' },
  ]);
  await database.command(
    `INSERT INTO incident_answers SELECT 'one key', 'acknowledged', number, 9007199254740993 FROM numbers(20)`,
  );
  whole = await backUp({ size: SMALL_PAGES });
  await database.command('SYSTEM START MERGES');
});
afterAll(async () => {
  await database.close();
  rmSync(folder, { recursive: true });
});

it('has a policy for every table', async () => {
  const shapes = [...(await tablesIn(database)).values()];
  const tables = shapes.filter(({ engine }) => engine !== 'View');
  expect(tables.map(({ name }) => name).sort()).toEqual(Object.keys(TABLES).sort());
  expect(shapes.map(({ name }) => name).sort()).toEqual(migratedNames().sort());
});

it('numbers its migrations without a gap, and can repeat each', async () => {
  expect(MIGRATION_FILES.map((file) => parseInt(basename(file)))).toEqual(MIGRATION_FILES.map((_, at) => at + 1));
  await database.command('TRUNCATE TABLE migrations');
  await migrate(database);
  expect(await formatOf(database)).toBe(FORMAT);
});

it('leaves out deleted text that is still on the disk', () => {
  const text = gunzipSync(whole).toString();
  expect(text).not.toContain('secret');
  expect(text).toContain('suspended for now');
});

it('holds each row once, whatever the size of its pages', async () => {
  const rowsOf = (bytes) => bodyOf(bytes).filter((line) => !line.startsWith('{"table"'));
  expect(bodyOf(whole).filter((line) => line.startsWith('{"table":"posts"')).length).toBeGreaterThan(3);
  expect(rowsOf(whole)).toEqual(rowsOf(await backUp()));
  expect(await readBackup(saved(whole))).toMatchObject({ format: FORMAT, posts: 25 });
});

it.each([
  ['empty', () => Buffer.alloc(0), 'cut short'],
  ['cut in half', () => whole.subarray(0, whole.length / 2), 'cut short'],
  ['without its last byte', () => whole.subarray(0, -1), 'cut short'],
  ['without its last line', () => rewritten((text) => text.replace('{"end":true}\n', '')), 'cut short'],
  ['with a flipped bit', () => whole.map((byte, at) => (at === whole.length - 200 ? byte ^ 4 : byte)), 'damaged'],
  ['with a wrong checksum', () => whole.map((byte, at) => (at === whole.length - 6 ? byte ^ 1 : byte)), 'damaged'],
  ['twice over', () => Buffer.concat([whole, whole]), 'damaged'],
  [
    'with more than a row on a line',
    () => rewritten((text) => text.replace('"no text"', '""}; SELECT {"a":1')),
    'damaged',
  ],
  ['of text', () => Buffer.from('id,text\n1,Kettle died again\n'), 'not a backup'],
  ['of gzipped posts', () => gzipSync('{"text":"Kettle died again"}\n'), 'not a backup'],
  ['from a newer release', () => rewritten((text) => text.replace(/"format":\d+/, '"format":999')), 'newer Moodwire'],
])('refuses a file that is %s', async (_, bytes, reason) => {
  await expect(readBackup(saved(bytes()))).rejects.toThrow(reason);
});

it('restores every row exactly, counts the posts, and keeps a deleted one deleted', async () => {
  const [before, textsBefore] = [await backUp(), await texts()];
  expect(await holdsData(database)).toBe(true);
  await restore(database, saved(whole), FORMAT);

  expect(bodyOf(await backUp())).toEqual(bodyOf(before));
  expect(bodyOf(before).join()).toContain('9007199254740993');
  expect(await counted()).toBe(24);
  await writes.apply([arrived('deleted'), arrived('edited', { createdAt: '2020-01-01T00:00:00.000Z' })]);
  expect((await texts()).sort()).toEqual(textsBefore.sort());
});

it('is whole although posts are deleted and an import is undone while it is made', async () => {
  await writes.apply(['!first', '~last'].map((id) => arrived(id, { text: 'imported' }, 'mistake')));
  async function* disturbed() {
    let pagesOfPosts = 0;
    for await (const page of storePages(database, { size: SMALL_PAGES })) {
      yield page;
      if (page.table !== 'posts' || ++pagesOfPosts > 1) continue;
      await new ImportsRepository(database, marks).undo('mistake');
      await writes.apply([deleted('long 3')]);
      await writes.endMark();
    }
  }
  const bytes = await buffer(encodeBackup(disturbed()));
  expect(
    gunzipSync(bytes)
      .toString()
      .match(/"text":"imported"/g),
  ).toHaveLength(1);
  await restore(database, saved(bytes), FORMAT);
  expect(await texts()).not.toContain('imported');
  expect([(await texts()).length, await counted()]).toEqual([23, 23]);
});

it('refuses a store from a newer release, and one whose restore was cut short', async () => {
  await database.insert('migrations', [{ format: FORMAT + 1 }]);
  await expect(formatOf(database)).rejects.toThrow(`format ${FORMAT + 1}, from a newer Moodwire`);
  await database.command(`CREATE TABLE ${UNFINISHED_RESTORE} (nothing Bool) ENGINE = Memory`);
  await expect(formatOf(database)).rejects.toThrow('has not finished');
  expect(await holdsData(database)).toBe(false);
});

it('leaves no table behind when a restore fails', async () => {
  const unfit = rewritten((text) => text.replace('"status":"scored"', '"status":"scorned"'));
  await expect(restore(database, saved(unfit), FORMAT)).rejects.toThrow('the store failed');
  expect([...(await tablesIn(database)).keys()]).toEqual([]);
});
