import { until } from '../support/until.js';
import { FeedServer, LAST_MODIFIED } from './feed-server.js';
import { cleanUp, numbers, Rig } from './rig.js';

const HOUR_MS = 3_600_000;
const ids = (first: number, end: number) => numbers(first, end).map((n) => `https://news.example/${n}`);

let server: FeedServer;
beforeEach(async () => {
  server = await new FeedServer().start();
  server.post(0, 3, Date.now() - 2 * HOUR_MS);
});
afterEach(cleanUp);

const start = (settings = {}) => new Rig({ source: [server.spec], rssIntervalSeconds: 0.1, ...settings }).start();

describe('a feed', () => {
  it('gives news items, and is fetched again only when it has changed, also after a restart', async () => {
    const rig = start();
    await rig.delivers(ids(0, 3));
    await rig.reports({ state: 'live', detail: 'Kettle News', inOutage: false });
    await rig.stop();
    const unchanged = server.unchangedAnswers;
    rig.age(HOUR_MS);
    rig.start();
    await until(() => server.unchangedAnswers > unchanged + 1);
    expect(server.requests.at(-1)?.headers['if-modified-since']).toBe(LAST_MODIFIED);
    expect(rig.posts).toHaveLength(3);
    expect(rig.posts[0]).toMatchObject({ kind: 'news', title: 'Kettle recall 2', text: 'Owners are worried' });
    server.post(3, 4);
    await rig.delivers(ids(0, 4));
    expect(rig.outages).toEqual([]);
  });

  it('loses nothing to errors, a rate limit, a stall, a cut answer, a web page or a bad item', async () => {
    server.add('<guid>nothing</guid>');
    server.faults = Array(100).fill({ status: 429, headers: { 'retry-after': '1' } });
    const rig = start({ sourceStallSeconds: 1 });
    await rig.reports({ state: 'retrying', detail: expect.stringContaining('fewer requests'), inOutage: true });
    server.faults = [
      { status: 500 },
      'stall',
      'cut',
      { status: 200, headers: { etag: '"4"' }, body: '<html><body>Sign in</body></html>' },
    ];
    await rig.delivers(ids(0, 3));
    await until(() => rig.deadLetters.length > 0);
    expect(rig.deadLetters).toMatchObject([{ reason: 'the item has neither a title nor a text' }]);
  });

  it('records an outage when every item is newer than the last poll', async () => {
    const rig = start();
    await rig.delivers(ids(0, 3));
    await rig.stop();
    rig.age(HOUR_MS);
    const oldestMs = Math.floor(Date.now() / 1000) * 1000 - HOUR_MS / 2;
    server.items = [];
    server.post(3, 4, oldestMs);
    const fromMs = rig.saved!.coveredUntilMs;
    rig.start();
    await until(() => expect(rig.outages).toMatchObject([{ fromMs, toMs: oldestMs }]));
  });

  it('remembers a permanent redirect but not a temporary one, and stops at 410', async () => {
    server.faults = [
      { status: 301, headers: { location: '/moved.xml' } },
      { status: 302, headers: { location: '/today.xml' } },
    ];
    const rig = start();
    await rig.delivers(ids(0, 3));
    server.faults = [{ status: 410 }];
    await rig.reports({ state: 'failed', detail: expect.stringContaining('the feed is gone') });
    const paths = server.requests.map(({ url }) => url.pathname);
    expect(paths.slice(0, 4)).toEqual(['/feed.xml', '/moved.xml', '/today.xml', '/moved.xml']);
  });

  it('does not follow a redirect to a site that the operator did not name', async () => {
    const other = await new FeedServer().start();
    server.faults = [{ status: 301, headers: { location: `http://${other.host}/feed.xml` } }];
    await start().reports({ state: 'failed', detail: expect.stringContaining(`moved to http://${other.host}:`) });
    expect(other.requests).toEqual([]);
  });

  it("uses the secrets in a feed's address, and shows them nowhere", async () => {
    server.add('<title>Relative</title><link>story</link>');
    const rig = start({ source: [`rss:http://wren:hush%21@${server.host}/hush/feed.xml?key=hush`] });
    await until(() => rig.ids.size === 4);
    server.faults = [{ status: 401 }];
    await rig.reports({ state: 'failed' });
    expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa('wren:hush!')}`);
    expect(server.requests[0].url.search).toBe('?key=hush');
    expect(JSON.stringify([rig.conditions, rig.events, rig.saved])).not.toContain('hush');
  });
});
