import { rmSync, writeFileSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Outage, SourceReport } from '#contracts/sources';
import { runCli, type Server, startServer } from '../support/server.js';
import { until } from '../support/until.js';
import { FeedServer } from './feed-server.js';
import { commit, JetstreamServer, uriOf } from './jetstream-server.js';
import { MASTODON_TOKEN, MastodonServer, statusId } from './mastodon-server.js';
import { closeMockServers } from './mock-server.js';
import { X_TOKEN, XServer } from './x-server.js';

const TROLL = 'did:plc:madeuptroll';
const folder = mkdtempSync(join(tmpdir(), 'moodwire-'));
const file = join(folder, 'archive.csv');
const [bluesky, mastodon, locked, x, feed] = [
  new JetstreamServer('legacy'),
  new MastodonServer(),
  new MastodonServer(),
  new XServer(),
  new FeedServer(),
];
let server: Server;

async function serve(...extraSpecs: string[]) {
  const specs = ['bluesky', mastodon.spec, 'x', feed.spec, `file:${file}`, ...extraSpecs];
  server = await startServer({
    dataDir: join(folder, 'data'),
    args: specs.flatMap((spec) => ['--source', spec]),
    env: {
      MOODWIRE_BLUESKY_URLS: bluesky.url,
      MOODWIRE_MASTODON_TOKENS: `${mastodon.host}=${MASTODON_TOKEN},${locked.host}=hush`,
      MOODWIRE_X_URL: x.url,
      MOODWIRE_X_TOKEN: X_TOKEN,
      MOODWIRE_X_RULES: 'kettle',
      MOODWIRE_RSS_INTERVAL_SECONDS: '1',
    },
  });
  await until(() => [bluesky, mastodon, x].every(({ listeners }) => listeners === 1));
}

const storedPosts = async (): Promise<{ source: string; id: string; text: string; createdAt: string }[]> =>
  (await server.get('/api/v1/posts?limit=10000')).posts;

/** Waits until both the posts and the stored figures agree with these counts. */
async function holds(expected: Record<string, number>) {
  await until(async () => {
    const counts: Record<string, number> = {};
    for (const { source, createdAt } of await storedPosts()) {
      const kind = createdAt < '2016' ? 'file' : source.replace(/:.*/, '');
      counts[kind] = (counts[kind] ?? 0) + 1;
    }
    expect(counts).toEqual(expected);
    expect((await server.get('/api/v1/summary')).posts).toBe(Object.values(expected).reduce((a, b) => a + b));
  });
}

const reports = async (): Promise<SourceReport[]> => (await server.get('/api/v1/status')).sources;

beforeAll(async () => {
  await Promise.all([bluesky, mastodon, locked, x, feed].map((mock) => mock.start()));
  writeFileSync(file, 'id,text,time\n1,Late again,2015-02-17T10:00:00Z\n2,Lovely crew,2015-02-17T09:00:00Z\n');
  await serve(locked.spec);
});

afterAll(async () => {
  await server?.stop();
  await closeMockServers();
  rmSync(folder, { recursive: true });
});

describe('a server with every source', () => {
  it('stores their posts, and says once that one token is refused', async () => {
    bluesky.post(0, 100);
    bluesky.publish(commit('bad', { text: null }));
    bluesky.publish(commit('spam', { text: 'Buy kettles' }, 'create', TROLL));
    mastodon.post(0, 20);
    x.post(0, 20);
    feed.post(0, 5, Date.now() - 3_600_000);
    await holds({ bluesky: 101, mastodon: 20, x: 20, rss: 5, file: 2 });
    await until(async () =>
      expect((await reports()).map(({ state }) => state).sort()).toEqual([
        'failed',
        'finished',
        ...Array(5).fill('live'),
      ]),
    );
    expect(server.stderr().match(/refused the token/g)).toHaveLength(1);
    expect(server.stderr() + JSON.stringify(await reports())).not.toMatch(/hush|made-up-\w+-token/);
  });

  it('applies edits, deletes and takedowns, which a repeated hour does not undo', async () => {
    bluesky.publish(commit(1, { text: 'It works now' }, 'update'));
    bluesky.publish(commit(2));
    bluesky.publish({ did: TROLL, account: { active: false, status: 'takendown' } });
    mastodon.edit(1, '<p>Calm now</p>');
    mastodon.delete(2);
    x.post(0, 20);
    await holds({ bluesky: 99, mastodon: 19, x: 20, rss: 5, file: 2 });

    bluesky.log.length -= 3;
    bluesky.overshootMs = 3_600_000;
    bluesky.drop();
    bluesky.post(100, 101);
    await until(async () => (await storedPosts()).some(({ id }) => id === uriOf(100)));
    await holds({ bluesky: 100, mastodon: 19, x: 20, rss: 5, file: 2 });
    const texts = new Map((await storedPosts()).map(({ id, text }) => [id, text]));
    expect([texts.get(uriOf(1)), texts.get(statusId(1))]).toEqual(['It works now', 'Calm now']);
    expect((await server.get('/api/v1/status')).deadLetters).toBe(1);
  });

  it('after kill -9 has all that can be replayed, and shows an outage for what cannot', async () => {
    await until(async () => (await reports()).some(({ name, lastEventAt }) => name === 'bluesky' && lastEventAt));
    bluesky.post(101, 150);
    mastodon.post(20, 50);
    await server.kill();
    const killedAt = new Date().toISOString();
    await until(() => [bluesky, mastodon, x].every(({ listeners }) => listeners === 0));
    bluesky.post(150, 200);
    mastodon.post(50, 120);
    x.post(20, 30);
    feed.post(5, 8);
    await until(() => Date.now() > Date.parse(killedAt) + 1000);
    await serve();
    x.post(30, 35);
    await holds({ bluesky: 199, mastodon: 119, x: 25, rss: 8, file: 2 });

    await until(async () => {
      const { outages }: { outages: Outage[] } = await server.get(`/api/v1/timeseries?from=${killedAt}`);
      expect(outages).toEqual([
        { source: 'x', from: expect.any(String), to: expect.any(String), reason: 'Moodwire was not running' },
      ]);
    });
    expect((await reports()).map(({ name }) => name)).not.toContain(`mastodon:${locked.host}`);
  });
});

it('refuses to start on a bad SPEC, with a plain message', async () => {
  const { code, stderr } = await runCli([
    'serve',
    '--port',
    '0',
    '--data',
    join(folder, 'other'),
    '--source',
    'blueksy',
  ]);
  expect(code).not.toBe(0);
  expect(stderr).toMatch(/^moodwire: "blueksy" is not a source.*\n$/m);
  expect(stderr).not.toContain('stack');
});
