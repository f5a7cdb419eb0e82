import { until } from '../support/until.js';
import { commit, JetstreamServer, uriOf, WREN } from './jetstream-server.js';
import { cleanUp, numbers, Rig } from './rig.js';

afterEach(cleanUp);

const HOUR_MS = 3_600_000;
const uris = (first: number, end: number) => numbers(first, end).map((n) => uriOf(n));

async function follow(servers: JetstreamServer[], settings = {}) {
  await Promise.all(servers.map((server) => server.start()));
  const rig = new Rig({ source: ['bluesky'], blueskyUrls: servers.map(({ url }) => url), ...settings }).start();
  await until(() => servers[0].listeners > 0);
  return rig;
}

describe.each(['legacy', 'v1', 'v2'] as const)('Bluesky from a %s host', (protocol) => {
  it('loses nothing to a drop, rubbish or a restart', async () => {
    const server = new JetstreamServer(protocol);
    const rig = await follow([server]);
    server.post(0, 5);
    server.broadcast('{"did": "cut short');
    server.broadcast(Buffer.from([0xff, 0xfe, 0x00]));
    server.publish(commit('bad', { text: 41 }));
    server.post(5, 10);
    await rig.delivers(uris(0, 10));
    server.drop();
    server.post(10, 20);
    await rig.delivers(uris(0, 20));
    await rig.stop();
    server.post(20, 30);
    await rig.start().delivers(uris(0, 30));

    expect(new Set(rig.deadLetters.map(({ position }) => position)).size).toBe(3);
    expect(server.cursors.at(-1)! < 1e15).toBe(protocol !== 'legacy');
    await rig.reports({ state: 'live', inOutage: false, lagMs: expect.any(Number), lastEventMs: expect.any(Number) });
    expect(rig.outages.filter(({ toMs }) => toMs > server.log[0].timeMs)).toEqual([]);
  });
});

describe('Bluesky', () => {
  it('reports a stall, and resumes after it', async () => {
    const server = new JetstreamServer('v1');
    const rig = await follow([server], { sourceStallSeconds: 1 });
    await until(() => server.post(0, 5) ?? rig.ids.size === 5);
    server.stalled = true;
    server.post(5, 10);
    await rig.reports({ state: 'stalled', inOutage: true });
    server.stalled = false;
    await rig.delivers(uris(0, 10));
  });

  it('gives a repeated hour the same identities and dates, and does not move its cursor back', async () => {
    const server = new JetstreamServer('legacy');
    const rig = await follow([server]);
    server.post(0, 99, Date.now() - HOUR_MS / 2);
    server.post(99, 100);
    await rig.delivers(uris(0, 100));
    server.overshootMs = HOUR_MS;
    server.log.pop();
    for (const total of [199, 298]) {
      server.drop();
      await until(() => rig.posts.length === total);
    }
    expect(new Set(rig.posts.map(({ id, createdAt }) => id + createdAt)).size).toBe(100);
    expect(server.cursors[2]).toBe(server.cursors[1]);
  });

  it('changes host by time, since sequence numbers belong to one host', async () => {
    const [east, west] = [new JetstreamServer('v2', 9000), new JetstreamServer('v1', 10)];
    const rig = await follow([east, west]);
    east.post(0, 5);
    west.post(0, 10, Date.now() - 20_000);
    await rig.delivers(uris(0, 5));
    east.refusing = true;
    east.drop();
    await rig.delivers(uris(0, 10));
  });

  it('falls back on time when a host has renumbered its events', async () => {
    const server = new JetstreamServer('v1');
    const rig = await follow([server]);
    server.post(0, 5);
    await rig.delivers(uris(0, 5));
    await rig.stop();
    server.post(5, 10);
    server.log.forEach((event, n) => (event.seq = 6996 + 2 * n + 1));
    await rig.start().delivers(uris(0, 10));
  });

  it('records what has expired on the host as an outage, and reads the rest', async () => {
    const server = await new JetstreamServer('v2').start();
    const [stoppedMs, oldestMs] = [Date.now() - 48 * HOUR_MS, Date.now() - 36 * HOUR_MS];
    server.post(0, 5, oldestMs);
    const rig = new Rig({ source: ['bluesky'], blueskyUrls: [server.url] });
    rig.saved = { cursor: { host: server.host, sequence: 12, timeMs: stoppedMs } as never, coveredUntilMs: stoppedMs };
    await rig.start().delivers(uris(0, 5));
    await rig.reports({ state: 'live', detail: 'Catching up', coveredUntilMs: oldestMs });
    expect(rig.outages).toEqual([
      { source: 'bluesky', fromMs: stoppedMs, toMs: oldestMs, reason: 'Moodwire was not running' },
    ]);
  });

  it('filters posts by keyword and language, and passes every delete and takedown', async () => {
    const server = new JetstreamServer('v2');
    const rig = await follow([server], { blueskyKeywords: 'Kettle, tea (green), #brew', blueskyLanguages: 'en' });
    server.publish(commit('word', { text: 'My KETTLE’s dead', langs: ['en-GB'] }));
    server.publish(commit('phrase', { text: 'some tea\n(green) please' }));
    server.publish(commit('tag', { text: 'morning', tags: ['Brew'] }));
    server.publish(commit('part', { text: 'kettlebell day' }));
    server.publish(commit('foreign', { text: 'Mein kettle', langs: ['de'] }));
    server.publish(commit('unseen'));
    server.publish({ did: WREN, account: { active: false, status: 'takendown' } });
    await until(() => rig.events.at(-1)?.type === 'account');
    expect(rig.events).toMatchObject([
      ...['word', 'phrase', 'tag'].map((rkey) => ({ post: { id: uriOf(rkey) } })),
      { type: 'delete', id: uriOf('unseen') },
      { type: 'account', author: WREN, state: 'suspended' },
    ]);
  });

  it('comes back for the rest when it is dropped for reading slowly', async () => {
    const server = new JetstreamServer('v2');
    const rig = await follow([server]);
    let release = () => {};
    let held = false;
    rig.beforeSend = () => new Promise((resolve) => ([held, release] = [true, resolve]));
    server.post(0, 3000);
    await until(() => held);
    server.broadcast('{"$type":"error","error":"ConsumerTooSlow","message":"lagging"}');
    server.drop();
    rig.beforeSend = async () => {};
    release();
    await rig.delivers(uris(0, 3000));
  });
});
