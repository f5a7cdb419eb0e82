import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freeBytesAt } from '#store/disk';
import { JetstreamServer } from '../sources/jetstream-server.js';
import { runCli, startServer } from '../support/server.js';
import { until } from '../support/until.js';

const folder = mkdtempSync(join(tmpdir(), 'moodwire-disk-'));
const disk = mkdtempSync(join(tmpdir(), 'moodwire-mount-'));
const isMounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=64m', 'tmpfs', disk]).status === 0;
if (!isMounted) process.stderr.write('A small file system cannot be mounted here; a raised floor stands in for it.\n');

const REFUSAL = { status: 507, body: { statusCode: 507, message: expect.stringContaining('disk is full') } };
const filler = join(disk, 'filler');
const stream = new JetstreamServer('legacy');
const startedAt = new Date().toISOString();
let server;
let minFreeMb = '8';

async function restart() {
  await server?.kill();
  await until(() => stream.listeners === 0);
  const env = { MOODWIRE_BLUESKY_URLS: stream.url, MOODWIRE_MIN_FREE_MB: minFreeMb };
  server = await startServer({ dataDir: join(disk, 'data'), args: ['--source', 'bluesky'], env });
  await until(() => stream.listeners === 1);
}

/** Another program takes all but `bytes`. */
function leaveFree(bytes) {
  writeFileSync(filler, Buffer.alloc(Math.max(freeBytesAt(disk) - bytes, 0)), { flag: 'a' });
}

const send = (id) => server.call('POST', '/api/v1/posts', [{ source: 'shop', id, text: 'Kettle died again' }]);
const holds = (posts) => until(async () => expect((await server.get('/api/v1/summary')).posts).toBe(posts));
const outages = async () => (await server.get(`/api/v1/timeseries?from=${startedAt}`)).outages;

beforeAll(async () => {
  await stream.start();
  await restart();
});

afterAll(async () => {
  await server?.kill();
  await stream.close();
  if (isMounted) spawnSync('umount', [disk]);
  for (const each of [folder, disk]) rmSync(each, { recursive: true });
});

// The tests follow one disk, in order.
it('refuses posts and imports when the disk is nearly full, shows the gap, and still deletes', async () => {
  stream.post(0, 10);
  for (const id of ['1', '2', '3']) expect((await send(id)).status).toBe(200);
  await holds(13);
  // Its report follows its first saved cursor.
  await until(async () => Boolean((await server.get('/api/v1/status')).sources[0].lastEventAt));
  if (isMounted) {
    leaveFree(5e6);
  } else {
    minFreeMb = '1e12';
    await restart();
  }

  stream.post(10, 20);
  expect(await send('4')).toEqual(REFUSAL);
  writeFileSync(join(folder, 'rows.csv'), 'text\nLate again\n');
  expect(await runCli(['import', join(folder, 'rows.csv'), '--url', server.url])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('disk is full'),
  });
  expect(await server.call('POST', '/api/v1/imports', [{ text: 'Late again' }])).toEqual(REFUSAL);
  expect((await server.call('DELETE', '/api/v1/posts/shop/3')).status).toBe(204);
  await holds(12);
  expect(await server.get('/api/v1/status')).toMatchObject({ diskFull: true });
  expect(await outages()).toContainEqual({
    source: 'Storage',
    from: expect.any(String),
    to: null,
    reason: REFUSAL.body.message,
  });
  await until(() => server.stderr().includes('the disk is full; new posts are refused'));
});

(isMounted ? it : it.skip)('starts, answers and is backed up on a disk that is full to the last byte', async () => {
  await server.kill();
  leaveFree(0);
  expect(freeBytesAt(disk)).toBe(0);
  const { stdout } = await runCli(['backup', join(folder, 'full.backup'), '--data', join(disk, 'data')]);
  expect(JSON.parse(stdout)).toMatchObject({ posts: 12 });
  leaveFree(0);
  expect(await runCli(['backup', join(disk, 'beside.backup'), '--data', join(disk, 'data')])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^moodwire: cannot write .*no space left.*\n$/),
  });
  expect(readdirSync(disk).sort()).toEqual(['data', 'filler']);
  leaveFree(0);
  await restart();
  stream.post(20, 30);
  await holds(12);
  expect(await send('4')).toEqual(REFUSAL);
  expect(await server.call('POST', '/api/v1/monitors', { name: 'Kettles', query: 'kettle' })).toEqual(REFUSAL);
  expect(await server.get('/api/v1/status')).toMatchObject({ diskFull: true });
});

it('takes posts again once there is room, with all that its source had held back', async () => {
  if (isMounted) {
    rmSync(filler);
  } else {
    stream.post(20, 30);
    minFreeMb = '8';
    await restart();
  }
  expect((await send('4')).status).toBe(200);
  await holds(33);
  expect(await server.get('/api/v1/status')).toMatchObject({ diskFull: false });
  await until(async () => {
    const recorded = await outages();
    expect(recorded.map(({ source }) => source)).toContain('Storage');
    expect(recorded.filter(({ to }) => to === null)).toEqual([]);
  });
});
