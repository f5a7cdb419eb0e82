import { jest } from '@jest/globals';
import { type Channel, type Source, SourceFault } from '#apps/ingest/src/sources/source';
import { log } from '#platform/log';
import { until } from '../support/until.js';
import { cleanUp, numbers, Rig, sourcesFrom } from './rig.js';

afterEach(cleanUp);

const TIME = '2026-12-23T04:26:39.000Z';

function sourceOf(read: (channel: Channel<number>) => Promise<void>): () => Source {
  return () => ({ name: 'counter', patienceMs: 60_000, firstCursor: () => 0, backoffMs: () => 0, read });
}

function counter(end: number, onRead = (_n: number) => {}) {
  return sourceOf(async (channel) => {
    channel.live(0);
    for (let n = channel.cursor(); n < end; n++) {
      onRead(n);
      const post = { source: 's', id: String(n), kind: 'post', text: '', createdAt: TIME, receivedAt: TIME } as const;
      await channel.put({ events: [{ type: 'post', post }], cursor: n + 1 });
    }
  });
}

describe('the runner', () => {
  it('holds a source back and keeps its cursor while sends fail, then delivers everything once and in order', async () => {
    let read = 0;
    let failures = 0;
    const rig = new Rig(counter(10_000, (n) => (read = n)));
    rig.beforeSend = async () => {
      failures++;
      throw new Error('the broker is away');
    };
    rig.start();
    await until(() => failures >= 3 && rig.conditions.at(-1)?.state === 'live');
    expect(read).toBeLessThan(2500);
    expect(rig.saved?.cursor).toBe(0);

    rig.beforeSend = async () => {};
    await rig.reports({ state: 'finished' });
    expect(rig.posts.map(({ id }) => Number(id))).toEqual(numbers(0, 10_000));
    expect(rig.saved?.cursor).toBe(10_000);
  });

  it('sends what it has read when it is stopped, and resumes from there', async () => {
    const rig: Rig = new Rig(counter(3000, (n) => n === 1500 && void rig.stop())).start();
    await rig.reports({ state: 'stopped', inOutage: true });
    expect(rig.saved?.cursor).toBe(1500);

    rig.settings = counter(3000);
    await rig.start().reports({ state: 'finished' });
    expect(rig.posts.map(({ id }) => Number(id))).toEqual(numbers(0, 3000));
  });

  it('logs a fault that persists once', async () => {
    const logged = jest.spyOn(log, 'error');
    let attempts = 0;
    const rig = new Rig(
      sourceOf(async () => {
        attempts++;
        throw new SourceFault('The token is refused', { state: 'failed', retryAfterMs: 20 });
      }),
    ).start();
    await rig.reports({ state: 'failed', detail: 'The token is refused', inOutage: true });
    await until(() => attempts > 3);
    expect(logged).toHaveBeenCalledTimes(1);
  });

  it('shows the time that a live source has still to catch up on as an outage', async () => {
    const rig = new Rig(
      sourceOf(async (channel) => {
        channel.live(0);
        await until(() => channel.signal.aborted);
      }),
    );
    rig.saved = { cursor: 0 as never, coveredUntilMs: Date.now() - 3_600_000 };
    await rig.start().reports({ state: 'live', detail: 'Catching up', inOutage: true });
    expect(rig.outages).toEqual([]);
  });
});

describe('a SPEC', () => {
  it.each([
    [{ source: ['blueksy'] }, /"blueksy" is not a source: give bluesky, mastodon:HOST/],
    [{ source: ['https://news.example/feed?key=hush'] }, /"https…" is not a source/],
    [{ source: ['rss:news.example/feed?key=hush'] }, /begins with https/],
    [{ source: ['mastodon'] }, /mastodon:HOST/],
    [{ source: ['mastodon:hush@birds.example'] }, /mastodon:HOST/],
    [{ source: ['mastodon:a.example', 'mastodon:b.example'], mastodonTokens: 'hush' }, /HOST=TOKEN/],
    [{ source: ['x'], xRules: 'kettle' }, /MOODWIRE_X_TOKEN/],
    [{ source: ['x'], xToken: 'hush' }, /MOODWIRE_X_RULES/],
    [{ source: ['file:no-such-file.csv'] }, /no-such-file.csv does not exist/],
  ])('%j is refused with its cause and without its secret', (settings, message) => {
    expect(() => sourcesFrom(settings)).toThrow(message);
    expect(() => sourcesFrom(settings)).not.toThrow(/hush/);
  });

  it('names a source without its secrets, and a repeated one once', () => {
    const source = [
      'Bluesky',
      'bluesky',
      'mastodon:https://Birds.example/',
      'mastodon:birds.example/tags/Tea',
      'rss:https://wren:hush@news.example/hush/feed?key=hush',
    ];
    expect(sourcesFrom({ source }).map(({ name }) => name)).toEqual([
      'bluesky',
      'mastodon:birds.example',
      'mastodon:birds.example/tags/tea',
      expect.stringMatching(/^rss:news\.example#[0-9a-f]{6}$/),
    ]);
  });
});
