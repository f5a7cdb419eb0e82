import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { EmbeddedDatabase } from '#store/embedded-database';
import { FORMAT } from '#store/format';
import { migrate, migratedNames } from '#store/migrations';
import { answersOf, releaseFixtures } from '../support/release-fixtures.js';
import { runCli, startServer } from '../support/server.js';
import { until } from '../support/until.js';

const folder = mkdtempSync(join(tmpdir(), 'moodwire-backup-'));
const path = (name) => join(folder, name);
const oneLine = (pattern) => ({ code: 1, stdout: '', stderr: expect.stringMatching(`^moodwire: .*${pattern}.*\n$`) });
const textOf = (backup) => gunzipSync(readFileSync(backup)).toString();
const latest = releaseFixtures().at(-1);
let server;

async function serve(dataDir, env = {}) {
  await server?.stop();
  server = await startServer({ dataDir, env });
}

afterAll(async () => {
  await server?.stop();
  rmSync(folder, { recursive: true });
});

describe.each(releaseFixtures())('what was written in $name', ({ name, answers, backup, unpack }) => {
  it('migrates to the very tables of a new store, so no migration has been edited since', async () => {
    const database = await EmbeddedDatabase.open(join(unpack(path(`${name} tables`)), 'store'));
    const schema = async () => {
      await migrate(database);
      return database.query(
        `SELECT name, engine, sorting_key, as_select, (
           SELECT mapFromArrays(groupArray(table), groupArray(columns)) FROM (
             SELECT table, arraySort(groupArray((name, type, default_expression))) AS columns FROM system.columns
             WHERE database = currentDatabase() GROUP BY table))[name] AS columns
         FROM system.tables WHERE database = currentDatabase() ORDER BY name`,
      );
    };
    try {
      const migrated = await schema();
      for (const table of migratedNames()) await database.command(`DROP TABLE IF EXISTS ${table} SYNC`);
      expect(migrated).toEqual(await schema());
    } finally {
      await database.close();
    }
  });

  it('opens whole, as a store', async () => {
    await serve(unpack(path(name)));
    await until(async () => expect(await answersOf(server)).toMatchObject(answers));
  });

  it('is restored whole, as a backup, and counted before the server starts', async () => {
    const restored = await runCli(['restore', backup, '--data', path(`${name} restored`)]);
    expect(restored).toMatchObject({ code: 0, stderr: expect.stringContaining('21 posts') });
    await serve(path(`${name} restored`));
    expect(await answersOf(server)).toMatchObject(answers);

    const replay = ['4', 'never-seen', '1'].map((id) => ({ source: 'shop', id, text: 'Sent again' }));
    expect((await server.call('POST', '/api/v1/posts', replay)).body.accepted).toBe(3);
    expect((await server.get('/api/v1/posts?q=%22sent+again%22')).posts).toEqual([]);
  });
});

describe('moodwire backup', () => {
  it('goes through the server that holds the folder, while posts arrive and just after a delete', async () => {
    await server.call('DELETE', '/api/v1/posts/shop/1');
    let [sent, isOver] = [0, false];
    const send = async () => {
      await server.call('POST', '/api/v1/posts', [{ source: 'live', id: String(sent), text: `Arrival ${sent}.` }]);
      sent++;
    };
    await send();
    const sending = (async () => {
      while (!isOver) await send();
    })();
    const { code, stdout } = await runCli(['backup', path('live.backup'), '--data', server.dataDir]);
    isOver = true;
    await sending;

    expect(code).toBe(0);
    const arrivals = textOf(path('live.backup')).match(/"text":"Arrival \d+/g);
    expect(arrivals.toSorted()).toEqual(arrivals.map((_, index) => `"text":"Arrival ${index}`).sort());
    expect(JSON.parse(stdout)).toMatchObject({ format: FORMAT, posts: 20 + arrivals.length });
    expect(textOf(latest.backup)).toContain('love my new kettle');
    expect(textOf(path('live.backup'))).not.toContain('love my new kettle');
    expect(statSync(path('live.backup')).mode & 0o077).toBe(0);
  });

  it("reads a killed server's folder itself, and replaces a file only when told to", async () => {
    const args = ['backup', path('live.backup'), '--data', server.dataDir];
    const before = textOf(path('live.backup'));
    await server.kill();
    expect(await runCli(args)).toEqual(oneLine('exists.*--force'));
    expect(textOf(path('live.backup'))).toBe(before);
    expect((await runCli([...args, '--force'])).code).toBe(0);
    expect(textOf(path('live.backup'))).toContain('Eastmere');
  });

  it('leaves no file where there is no store, or no server', async () => {
    const names = readdirSync(folder);
    expect(await runCli(['backup', path('no.backup'), '--data', path('misspelt')])).toEqual(oneLine('no store in'));
    expect(await runCli(['backup', path('no.backup'), '--url', server.url])).toEqual(oneLine('no answer from'));
    expect(readdirSync(folder)).toEqual(names);
  });
});

describe('moodwire restore', () => {
  it('overwrites no data', async () => {
    expect(await runCli(['restore', latest.backup, '--data', server.dataDir])).toEqual(oneLine('holds data'));
  });

  it('makes nothing from a backup that is cut short', async () => {
    writeFileSync(path('cut.backup'), readFileSync(latest.backup).subarray(0, -20));
    expect(await runCli(['restore', path('cut.backup'), '--data', path('new')])).toEqual(oneLine('cut short'));
    expect(existsSync(path('new'))).toBe(false);
  });
});

it('refuses the folder of a newer release without touching it', async () => {
  const store = join(latest.unpack(path('newer')), 'store');
  writeFileSync(join(store, 'moodwire.format'), `${FORMAT + 1}\n`);
  const changes = () => readdirSync(store).map((name) => [name, statSync(join(store, name)).mtimeMs]);
  const before = changes();
  expect(await runCli(['serve', '--port', '0', '--data', path('newer')])).toEqual(oneLine('newer Moodwire'));
  expect(changes()).toEqual(before);
});

it("expires posts and their figures under a retention, and keeps the analysts' work", async () => {
  await serve(latest.unpack(path('expiring')), { MOODWIRE_RETENTION_DAYS: '0.0001' });
  const { monitors, notes, incidents } = latest.answers;
  await until(async () =>
    expect(await answersOf(server)).toMatchObject({
      'posts?limit=100': { posts: [] },
      summary: { posts: 0 },
      'summary?monitor=Kettles': { posts: 0 },
      'dead-letters': { deadLetters: [] },
      imports: { imports: [] },
      verdicts: [{ verdict: 'false' }],
      ...{ monitors, notes, incidents },
    }),
  );
});
