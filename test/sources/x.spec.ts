import { SourceFault } from '#apps/ingest/src/sources/source';
import { XDeletesSource } from '#apps/ingest/src/sources/x-deletes.source';
import { until } from '../support/until.js';
import { cleanUp, numbers, Rig, sourcesFrom } from './rig.js';
import { STREAM_PATH, tweetId, tweetLine, X_TOKEN, XServer } from './x-server.js';

const ids = (first: number, end: number) => numbers(first, end).map(tweetId);

let server: XServer;
beforeEach(async () => void (server = await new XServer().start()));
afterEach(cleanUp);

const settingsWith = (settings = {}) => ({
  source: ['x'],
  xUrl: server.url,
  xToken: X_TOKEN,
  xRules: 'kettle',
  ...settings,
});
const start = (settings = {}) => new Rig(settingsWith(settings)).start();
const connection = (nth: number) => until(() => server.requestsTo(STREAM_PATH).length >= nth && server.listeners === 1);

async function follow(settings = {}) {
  const rig = start(settings);
  await connection(1);
  return rig;
}

describe('X', () => {
  it('keeps its own rules in step with the settings, and leaves the others', async () => {
    server.rules = [
      { id: '1', value: 'kettle', tag: 'moodwire' },
      { id: '2', value: 'toaster', tag: 'moodwire' },
      { id: '3', value: 'theirs' },
    ];
    const rig = await follow({ xRules: 'kettle, teapot lang:en' });
    expect(server.rules.map(({ value }) => value)).toEqual(['kettle', 'theirs', 'teapot lang:en']);
    await rig.reports({ state: 'live', detail: expect.stringMatching(/not set here.*1/) });
  });

  it('names a rule that X refuses', async () => {
    await start({ xRules: 'kettle (' }).reports({ state: 'failed', detail: expect.stringContaining('"kettle ("') });
  });

  it('reads the full text of long posts and reposts, across chunks, heartbeats and rubbish', async () => {
    const rig = await follow();
    const long = Buffer.from(tweetLine(1, { text: 'Long…', note_tweet: { text: 'Long 😡 &amp; whole' } }));
    const middle = long.indexOf('😡') + 2;
    const original = { id: tweetId(9), text: 'Great start but it caught fire' };
    const repost = { text: 'RT @wren: Great start but…', referenced_tweets: [{ type: 'retweeted', id: original.id }] };
    server.broadcast(Buffer.concat([Buffer.from('\r\nnot JSON\r\nnull\r\n'), long.subarray(0, middle)]));
    await until(() => rig.deadLetters.length === 2);
    server.broadcast(long.subarray(middle));
    server.broadcast(tweetLine(2, repost, { tweets: [original] }));
    await rig.delivers(ids(1, 3));
    expect(rig.posts).toMatchObject([
      { source: 'x', text: 'Long 😡 & whole', author: 'wren', followers: 31 },
      { kind: 'repost', text: original.text, parentId: original.id },
    ]);
  });

  it('reconnects after a drop, a goodbye and a stall, and records the time that it cannot replay', async () => {
    const rig = await follow({ sourceStallSeconds: 2 });
    server.broadcast(tweetLine(0).slice(0, 30));
    server.drop();
    await connection(2);
    server.broadcast('{"errors":[{"title":"operational-disconnect"}]}\r\n');
    await connection(3);
    await connection(4);
    await until(() => server.post(1, 2) ?? rig.ids.has(tweetId(1)));
    await until(() => rig.outages.some(({ reason }) => reason.includes('sent nothing for 2 s')));
    expect(rig.deadLetters).toEqual([]);
  });

  it('asks for the missed minutes on a plan that has them', async () => {
    const rig = await follow({ xBackfill: true });
    server.post(0, 5);
    await rig.delivers(ids(0, 5));
    await rig.stop();
    rig.age(30_000);
    server.post(5, 10);
    await rig.start().delivers(ids(0, 10));
    await rig.stop();
    expect(rig.outages.filter(({ reason }) => reason === 'Moodwire was not running')).toEqual([]);
  });

  it('hangs up at the monthly cap, stays away after a restart, and returns in a new month', async () => {
    const rig = await follow({ xMonthlyCap: 5 });
    server.post(0, 8);
    await rig.reports({ state: 'stopped', detail: expect.stringContaining('cap of 5 posts'), inOutage: true });
    await until(() => server.listeners === 0);
    await rig.stop();
    expect(rig.ids).toEqual(new Set(ids(0, 5)));

    await rig.start().reports({ detail: expect.stringContaining('cap of 5 posts') });
    await rig.stop();
    expect(server.requestsTo(STREAM_PATH)).toHaveLength(1);

    Object.assign(rig.saved!.cursor, { month: '2020-01' });
    await rig.start().reports({ state: 'live' });
  });

  it('says that a token is refused, without showing it', async () => {
    const rig = start({ xToken: 'hush' });
    await rig.reports({ state: 'failed', detail: 'X refused the token: check MOODWIRE_X_TOKEN' });
    expect(server.requests).toHaveLength(1);
  });

  it('waits after a 429', async () => {
    server.streamFaults = [429];
    await start().reports({ state: 'retrying', detail: expect.stringContaining('fewer requests') });
    expect(server.requestsTo(STREAM_PATH)).toHaveLength(1);
  });

  it.each([
    [undefined, [0, 250, 500, 750], 16_000],
    [503, [5000, 10_000, 20_000, 40_000], 320_000],
  ])('backs off from status %s as X asks', (status, first, longest) => {
    const [source] = sourcesFrom(settingsWith());
    const pauses = numbers(1, 100).map((n) => source.backoffMs!(new SourceFault('', { status }), n));
    expect([pauses.slice(0, 4), pauses.at(-1)]).toEqual([first, longest]);
    expect([100, 101].map((n) => source.backoffMs!(new SourceFault('', { status: 429 }), n))).toEqual([
      60_000, 120_000,
    ]);
  });
});

describe("X's deletes", () => {
  const check = (stored: string[], xToken = X_TOKEN) => {
    const idsOfLivePosts = async (_: string, after: string, limit: number) =>
      stored.filter((id) => id > after).slice(0, limit);
    return new Rig(() => new XDeletesSource({ xUrl: server.url, xToken }, { idsOfLivePosts })).start();
  };

  it('are found among all stored posts, a job at a time, and not sought again at a restart', async () => {
    const gone = [tweetId(7), tweetId(100_001)];
    for (const id of gone) server.deleted.add(id);
    const rig = check(ids(0, 100_002));
    await until(() => rig.events.length === 2);
    await rig.stop();
    expect(rig.events).toMatchObject(gone.map((id) => ({ type: 'delete', source: 'x', id })));

    const asked = server.requests.length;
    await rig.start().reports({ state: 'live', inOutage: false });
    expect([server.jobs.map(({ length }) => length), server.requests.length]).toEqual([[100_000, 2], asked]);
  });

  it('send neither the ids nor the token to another server', async () => {
    const other = await new XServer().start();
    server.jobFault = { upload_url: `${other.url}/upload` };
    await check(ids(0, 1)).reports({ state: 'failed', detail: expect.stringContaining("not its API's host") });
    expect(other.requests).toEqual([]);
  });

  it('say so when X refuses them', async () => {
    await check(ids(0, 1), 'hush').reports({ state: 'failed', detail: expect.stringContaining('deleted posts stay') });
  });
});
