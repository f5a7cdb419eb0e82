import { until } from '../support/until.js';
import { MASTODON_TOKEN, MastodonServer, statusId, STREAM_PATH } from './mastodon-server.js';
import { cleanUp, numbers, Rig } from './rig.js';

const ids = (first: number, end: number) => numbers(first, end).map(statusId);

let server: MastodonServer;
beforeEach(async () => void (server = await new MastodonServer().start()));
afterEach(cleanUp);

function start(settings = {}) {
  return new Rig({ source: [server.spec], mastodonTokens: MASTODON_TOKEN, ...settings }).start();
}

/** Starts on a server that has one status. */
async function follow(settings = {}) {
  server.post(0, 1);
  const rig = start(settings);
  await rig.delivers(ids(0, 1));
  return rig;
}

describe('Mastodon', () => {
  it('streams posts, edits and deletes past rubbish', async () => {
    const rig = await follow();
    server.post(1, 2);
    server.broadcast('<html>');
    server.broadcast('{"event":"update","payload":"{\\"id\\":"}');
    server.edit(1, '<p>Calm now</p>');
    server.delete(1);
    await until(() => rig.events.at(-1)?.type === 'delete' && rig.deadLetters.length === 2);
    const identity = { source: `mastodon:${server.host}`, id: statusId(1) };
    expect(rig.events.slice(1)).toMatchObject([
      { post: { ...identity, text: 'Tea & rage 1' } },
      { post: { ...identity, text: 'Calm now', editedAt: expect.any(String) } },
      { type: 'delete', ...identity },
    ]);
  });

  it('pages through a gap, past a rate limit and an error, while the stream goes on', async () => {
    const rig = await follow();
    await rig.stop();
    rig.age(3_600_000);
    server.post(1, 130);
    server.timelineFaults = [429, 502];
    rig.start();
    await until(() => server.requestsTo(STREAM_PATH).length === 2 && server.timelineFaults.length < 2);
    server.post(130, 135);
    await rig.delivers(ids(0, 135));
    await rig.reports({ state: 'live', inOutage: false });
    expect(server.requestsTo(STREAM_PATH)).toHaveLength(2);
    expect(rig.outages).toEqual([]);
  });

  it('keeps its cursor before a gap until the gap is filled', async () => {
    const rig = await follow();
    server.timelineFaults = Array(50).fill(429);
    server.drop();
    server.post(1, 50);
    await until(() => server.timelineFaults.length < 50);
    server.post(50, 51);
    await rig.delivers([statusId(0), statusId(50)]);
    await rig.stop();
    server.timelineFaults = [];
    await rig.start().delivers(ids(0, 51));
  });

  it('records an outage where the server does not give out its timeline', async () => {
    const rig = await follow();
    await rig.stop();
    rig.age(3_600_000);
    server.timelineFaults = [422];
    await rig.start().reports({ state: 'live', detail: expect.stringContaining('cannot be fetched'), inOutage: false });
    expect(rig.outages).toHaveLength(1);
    expect(rig.outages[0].toMs - rig.outages[0].fromMs).toBeGreaterThanOrEqual(3_600_000);
  });

  it('takes pings as life, and silence as a stall that it backfills', async () => {
    const rig = await follow({ sourceStallSeconds: 1 });
    const pingedMs = Date.now();
    await until(() => server.ping() ?? rig.saved!.coveredUntilMs > pingedMs + 1500);
    server.stalled = true;
    server.post(1, 5);
    await rig.delivers(ids(0, 5));
  });

  it('follows a hashtag', async () => {
    await follow({ source: [`${server.spec}/tags/Thé`] });
    expect(server.requestsTo(STREAM_PATH)[0].url.search).toBe('?stream=hashtag&tag=th%C3%A9');
    expect(server.requestsTo('/api/v1/timelines/tag/th%C3%A9')).toHaveLength(1);
  });

  it('says that a token is refused, and sends a token only in a header to its own server', async () => {
    const rig = start({ mastodonTokens: `other.example=${MASTODON_TOKEN}, ${server.host}=hush==` });
    await rig.reports({
      state: 'failed',
      detail: expect.stringMatching(/refused the token: set MOODWIRE_MASTODON_TOKENS/),
    });
    expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(new Set(['Bearer hush==']));
    expect(JSON.stringify([rig.conditions, rig.saved, server.requests.map(({ url }) => url)])).not.toContain('hush');
  });

  it('uses a streaming host on another site only once the operator has named it', async () => {
    const streamer = await new MastodonServer().start();
    server.configuration = { urls: { streaming: `ws://${streamer.host}` } };
    await start().reports({ state: 'failed', detail: expect.stringContaining(`streams from ${streamer.host}`) });
    expect(streamer.requests).toEqual([]);

    const rig = await follow({ mastodonStreamingHosts: streamer.host });
    streamer.post(1, 2);
    await rig.delivers(ids(0, 2));
  });

  it('does not look calm on a server that has switched off its feeds', async () => {
    server.configuration = { timelines_access: { live_feeds: { local: 'disabled', remote: 'disabled' } } };
    await start().reports({ state: 'failed', detail: expect.stringContaining('switched off its public feeds') });
  });
});
