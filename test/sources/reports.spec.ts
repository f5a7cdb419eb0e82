import { jest } from '@jest/globals';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { postKey } from '#contracts/identity';
import { Disk } from '#store/disk';
import { EmbeddedDatabase } from '#store/embedded-database';
import { migrate } from '#store/migrations';
import { type SourceCondition, SourcesRepository } from '#store/sources.repository';

const NOW = Date.UTC(2026, 11, 23);
const at = (seconds: number) => new Date(NOW + seconds * 1000).toISOString();
const folder = mkdtempSync(join(tmpdir(), 'moodwire-'));
const clock = jest.spyOn(Date, 'now');
let database: EmbeddedDatabase;
let sources: SourcesRepository;

beforeAll(async () => {
  database = await EmbeddedDatabase.open(folder);
  await migrate(database);
  sources = new SourcesRepository(database, new Disk());
});

afterAll(async () => {
  clock.mockRestore();
  await database.close();
  rmSync(folder, { recursive: true });
});

const live: SourceCondition = {
  name: 'x',
  state: 'live',
  detail: '',
  lastEventMs: NOW - 2000,
  lagMs: 40,
  coveredUntilMs: NOW - 1000,
  inOutage: false,
};

describe('reports and outages', () => {
  it('show a source as stopped, and its time as an outage, once its process has gone silent', async () => {
    clock.mockReturnValue(NOW);
    await sources.report(live);
    await sources.report({ ...live, name: 'file:a', state: 'finished', lagMs: null, coveredUntilMs: null });
    expect(await sources.reports()).toEqual([
      expect.objectContaining({ name: 'file:a', state: 'finished', lagMs: null }),
      { name: 'x', state: 'live', detail: '', lastEventAt: at(-2), lagMs: 40, reportedAt: at(0) },
    ]);
    expect(await sources.outages(0, NOW)).toEqual([]);

    clock.mockReturnValue(NOW + 60_000);
    expect(await sources.reports()).toMatchObject([{ state: 'finished' }, { state: 'stopped' }]);
    expect(await sources.outages(NOW, NOW + 60_000)).toMatchObject([{ source: 'x', from: at(-1), to: null }]);
    expect(await sources.outages(0, NOW - 1000)).toEqual([]);
  });

  it('keep only the ended outages of a source that has left the settings, each once', async () => {
    const outage = { source: 'x', fromMs: NOW - 9000, toMs: NOW - 6000, reason: 'Dropped' };
    await sources.recordOutages([outage]);
    await sources.recordOutages([{ ...outage, toMs: NOW - 5000 }]);
    await sources.retireAllBut(['file:a']);
    expect(await sources.reports()).toMatchObject([{ name: 'file:a' }]);
    expect(await sources.outages(0, NOW)).toEqual([{ source: 'x', from: at(-9), to: at(-5), reason: 'Dropped' }]);
    expect(await sources.outages(NOW - 5000, NOW)).toEqual([]);
  });
});

it("lists a source's live posts in pages, without the imported and the deleted", async () => {
  const row = (source: string, id: string, more = {}) => ({
    time: at(0),
    source,
    key: postKey({ source, id }),
    ...more,
  });
  const live = ['30', '1', '2', '4'].map((id) => row('x', id));
  const others = [row('y', '5'), row('x', '6', { import_id: 'a1' }), row('x', '2', { deleted: true, version: 9 })];
  await database.insert('posts', live);
  await database.insert('posts', others);
  expect(await sources.idsOfLivePosts('x', '', 2)).toEqual(['1', '30']);
  expect(await sources.idsOfLivePosts('x', '30', 2)).toEqual(['4']);
});
