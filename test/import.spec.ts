import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { runCli, type Server, startServer } from './support/server.js';
import { until } from './support/until.js';

const POSTS = 4500;
const token = 'an-analysts-invented-token';
const scratch = mkdtempSync(join(tmpdir(), 'moodwire-'));
const start = () => startServer({ dataDir: join(scratch, 'data'), env: { MOODWIRE_ANALYST_TOKENS: token } });

let server: Server;
beforeAll(async () => (server = await start()));
afterAll(async () => {
  await server.stop();
  rmSync(scratch, { recursive: true });
});

const headers = { authorization: `Bearer ${token}` };
const get = async (path) => (await fetch(`${server.url}/api/v1/${path}`, { headers })).json();
const totalIs = (posts) => until(async () => expect((await get('summary')).posts).toBe(posts));

async function runImport(args, { url = server.url, input = '' } = {}) {
  const result = await runCli(['import', '--url', url, ...args], { input, env: { MOODWIRE_TOKEN: token } });
  return {
    ...result,
    results: result.stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

/** Stands before the server, and lets `intercept` answer with a status in its place. */
async function withRelay(intercept, use) {
  const relay = createServer(async (request, response) => {
    try {
      const body = await buffer(request);
      const status = await intercept(request.url);
      const answer = status
        ? new Response('{}', { status })
        : await fetch(server.url + request.url, { method: 'POST', headers, body });
      response.writeHead(answer.status).end(await answer.text());
    } catch {
      response.destroy();
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  return use(`http://127.0.0.1:${relay.address().port}`).finally(() => relay.close());
}

const file = join(scratch, 'tweets.csv.gz');
const rows = Array.from(
  { length: POSTS },
  (_, at) => `${570306133677760001n + BigInt(at)},wren,Delay ${at},2015-02-24 11:35:52 -0800`,
);
writeFileSync(file, gzipSync(['tweet_id,name,text,tweet_created', ...rows, rows[0], '7,wren,Late,soon'].join('\n')));

describe('moodwire import', () => {
  it('counts each post once through a crash and a second import, and can be undone', async () => {
    let batches = 0;
    let crash;
    const crashAtSecondBatch = async (path) => {
      if (!path.endsWith('/posts') || ++batches === 1) return;
      await (crash ??= until(async () => (await get('imports')).imports[0].new > 0).then(() => server.kill()));
    };
    const interrupted = await withRelay(crashAtSecondBatch, (url) => runImport([file], { url }));
    expect(interrupted).toMatchObject({ code: 1, stderr: expect.stringContaining('run the same command again') });

    server = await start();
    const continued = await runImport([file]);
    expect(continued.results).toMatchObject([{ read: POSTS + 2, new: POSTS, alreadyThere: 1, rejected: 1 }]);
    expect(continued.stderr).toMatch(/Continuing import[^]*line 4503: the time "soon" is not a date/);
    await totalIs(POSTS);
    expect((await get('posts?limit=1')).posts).toMatchObject([
      { author: 'wren', createdAt: '2015-02-24T19:35:52.000Z' },
    ]);

    const [second] = (await runImport([file])).results;
    expect(second).toMatchObject({ new: 0, alreadyThere: POSTS + 1 });
    const listed = (await runImport(['--list'])).results;
    expect(listed.map(({ id }) => id)).toEqual([second.id, continued.results[0].id]);
    expect((await runImport(['--undo', second.id])).results).toEqual([{ removed: 0 }]);
    await totalIs(POSTS);
    expect((await runImport(['--undo', listed[1].id])).results).toEqual([{ removed: POSTS }]);
    await totalIs(0);
  }, 300_000);

  it('waits for a server that is busy or unavailable, and keeps own dates in the given zone', async () => {
    const refusals = [429, 503, 429];
    const { results, stderr } = await withRelay(
      (path) => path.endsWith('/posts') && refusals.shift(),
      (url) =>
        runImport(['-', '--timezone', 'Asia/Tokyo'], { url, input: 'date,text\n2099-01-01 09:00,Lovely staff\n' }),
    );
    expect([refusals, results]).toMatchObject([[], [{ new: 1, timezone: 'Asia/Tokyo' }]]);
    expect(stderr).toContain('read as Asia/Tokyo');
    expect((await get('posts?limit=1')).posts[0].createdAt).toBe('2099-01-01T00:00:00.000Z');
  });

  it("finds the rows of the server's own export already there", async () => {
    await runImport(['-'], { input: '@wren kumquats again\nkumquats\nkumquats\n' });
    const exported = await fetch(`${server.url}/api/v1/export?view=posts&format=csv&q=kumquats`, { headers });
    const { results } = await runImport(['-'], { input: await exported.text() });
    expect(results).toMatchObject([{ read: 3, new: 0, alreadyThere: 3 }]);
  });

  it('says what is missing without a token', async () => {
    expect(await runCli(['import', '--url', server.url, file])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/401.*MOODWIRE_TOKEN/),
    });
  });
});
