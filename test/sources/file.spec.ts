import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FileSource } from '#apps/ingest/src/sources/file.source';
import { until } from '../support/until.js';
import { cleanUp, numbers, Rig, sourcesFrom } from './rig.js';

const folder = mkdtempSync(join(tmpdir(), 'moodwire-'));
const path = join(folder, 'posts.jsonl');
afterEach(cleanUp);
afterAll(() => rmSync(folder, { recursive: true }));

const dateOf = (minute: number) => new Date(Date.UTC(2015, 1, 17, 0, minute)).toISOString();
const lineOf = (minute: number) =>
  `${JSON.stringify({ id: `p${minute}`, text: 'Late again', createdAt: dateOf(minute) })}\n`;
const shuffled = numbers(0, 50).map((n) => (n * 37) % 50);

describe('a file', () => {
  it('is read once, past a bad row, and again when it has changed', async () => {
    writeFileSync(path, `${lineOf(2)}{"text":"When?","createdAt":"soon"}\n${lineOf(1)}`);
    const rig = new Rig({ source: [`file:${path}`] }).start();
    await rig.reports({ state: 'finished', coveredUntilMs: null });
    expect(rig.posts.map(({ createdAt }) => createdAt)).toEqual([dateOf(2), dateOf(1)]);
    expect(rig.deadLetters).toMatchObject([{ position: 'line 2' }]);

    const runAgain = async () => {
      await rig.stop();
      rig.conditions.length = 0;
      await rig.start().reports({ state: 'finished' });
    };
    await runAgain();
    expect(rig.posts).toHaveLength(2);
    appendFileSync(path, lineOf(3));
    await runAgain();
    expect(rig.ids).toEqual(new Set(['p1', 'p2', 'p3']));
  });

  it('counts as an import, so that undated rows raise no incident', async () => {
    writeFileSync(path, '{"text":"Furious"}\n');
    const rig = new Rig({ source: [`file:${path}`] }).start();
    await rig.reports({ state: 'finished' });
    expect(rig.events).toMatchObject([{ importId: rig.conditions[0].name }]);
  });

  it('names the option that it lacks, and takes it after the path', async () => {
    const table = join(folder, 'why?.csv');
    writeFileSync(table, 'message,comment,date\nIt leaks,Call back,01/02/2026 10:00\n');
    const unsettled = new Rig({ source: [`file:${table}`] }).start();
    await unsettled.reports({ state: 'failed', detail: expect.stringContaining('file:PATH?text=') });
    const rig = new Rig({ source: [`file:${table}?text=message&dateOrder=dmy&timezone=Europe/Berlin`] }).start();
    await rig.reports({ state: 'finished' });
    expect(rig.posts).toMatchObject([{ text: 'It leaks', createdAt: '2026-02-01T09:00:00.000Z' }]);
    expect(() => sourcesFrom({ source: [`file:${table}?txet=message`] })).toThrow('txet');
  });

  it('replays in time order under its own dates, a window at a time, with undated posts first', async () => {
    writeFileSync(path, `${shuffled.map(lineOf).join('')}{"id":"undated","text":"Some day"}\n`);
    const rig = new Rig(() => new FileSource(path, { fileSpeed: 1e12 }, 7)).start();
    await rig.reports({ state: 'finished' });
    expect(rig.posts.map(({ id }) => id)).toEqual(['undated', ...numbers(0, 50).map((n) => `p${n}`)]);
    expect(rig.posts.slice(1).map(({ createdAt }) => createdAt)).toEqual(numbers(0, 50).map(dateOf));
  });

  it('keeps the pace that is asked for, and resumes where it stopped', async () => {
    writeFileSync(path, shuffled.map(lineOf).join(''));
    const rig = new Rig({ source: [`file:${path}`], fileSpeed: 30 }).start();
    await until(() => rig.posts.length >= 2);
    await rig.stop();
    expect(rig.posts.length).toBeLessThan(50);

    rig.settings = { source: [`file:${path}`], fileSpeed: 1e6 };
    await rig.start().reports({ state: 'finished' });
    expect(rig.posts.map(({ createdAt }) => createdAt)).toEqual(numbers(0, 50).map(dateOf));
  });
});
