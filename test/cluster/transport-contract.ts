import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/until.js';

const TIME = '2026-12-23T04:26:39.000Z';
const QUICK = { maxSize: 100, maxAgeMs: 5, concurrency: 1 };
export const SCORER = { ...QUICK, group: 'scorer' };

export const arrival = (id, text = 'The kettle sings') => ({
  type: 'post',
  post: { source: 'shop', id: String(id), kind: 'post', createdAt: TIME, receivedAt: TIME, text },
});
export const arrivals = (count) => Array.from({ length: count }, (_, id) => arrival(id));
export const idsOf = (events) => events.map(({ post }) => Number(post.id)).sort((a, b) => a - b);
export const collectInto = (list) => async (batch) => void list.push(...batch);
export const recounted = (minute) => ({ type: 'recounted', from: TIME, to: `2026-12-23T05:${minute}:00.000Z` });

export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

/** What every transport promises. `open` gives a new, empty one. */
export function transportContract(open) {
  let transport;
  beforeEach(async () => (transport = await open()));
  afterEach(() => transport.close());

  it('delivers each kind of event unchanged, in batches no larger than asked', async () => {
    const sent = [
      ...arrivals(450),
      arrival('odd', 'Line\nbreak, "quotes", \u0000 and 💓'),
      { type: 'delete', source: 'shop', id: '7', fingerprint: 'ab', receivedAt: TIME },
      { type: 'account', source: 'shop', author: 'wren', state: 'suspended', changedAt: TIME },
    ];
    const batches = [];
    await transport.consume('posts', SCORER, async (batch) => void batches.push(batch));
    await transport.send('posts', sent);
    await transport.settled();

    const sorted = (events) => events.map((event) => JSON.stringify(event)).sort();
    expect(sorted(batches.flat())).toEqual(sorted(sent));
    expect(Math.max(...batches.map((batch) => batch.length))).toBe(100);
  });

  it('joins small sends into batches', async () => {
    const sending = Promise.all(arrivals(60).map((event) => transport.send('posts', [event])));
    await until(async () => (await transport.backlog()) === 60);
    const sizes = [];
    await transport.consume('posts', SCORER, async (batch) => void sizes.push(batch.length));
    await Promise.all([sending, transport.settled()]);
    expect(sizes).toEqual([60]);
  });

  it("keeps the order of each post's events across overlapping sends and batches", async () => {
    const seen = new Map();
    await transport.consume('posts', { ...SCORER, maxSize: 7, concurrency: 3 }, async (batch) => {
      for (const { post } of batch) seen.set(post.id, [...(seen.get(post.id) ?? []), post.text]);
      await sleep(Math.random() * 3);
    });
    const versions = Array.from({ length: 15 }, (_, version) => `version ${version}`);
    const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
    await Promise.all(
      versions.map((text) =>
        transport.send(
          'posts',
          ids.map((id) => arrival(id, text)),
        ),
      ),
    );
    await transport.settled();
    expect(Object.fromEntries(seen)).toEqual(Object.fromEntries(ids.map((id) => [id, versions])));
  });

  it('never counts a batch as done when its handler failed', async () => {
    const handled = [];
    let failures = 2;
    await transport.consume('posts', SCORER, async (batch) => {
      // A TypeError is what kafkajs, left alone, never recovers from.
      if (failures-- > 0) throw new TypeError('not yet');
      handled.push(...batch);
    });
    // Either the transport tries again, or it tells the sender to.
    await until(() => transport.send('posts', arrivals(5)));
    await transport.settled();
    expect(idsOf(handled)).toEqual([0, 1, 2, 3, 4]);
  });

  it('has a backlog, and is not settled, until the last stage is done', async () => {
    const [reached, store] = [gate(), gate()];
    await transport.consume('posts', SCORER, (batch) => transport.send('scored', batch));
    await transport.consume('scored', { ...QUICK, group: 'triage' }, (batch) => transport.send('assessed', batch));
    await transport.consume('assessed', { ...QUICK, group: 'writer' }, () => (reached.open(), store.opened));
    const sending = transport.send('posts', [{ type: 'delete', source: 'shop', id: '1', receivedAt: TIME }]);
    await reached.opened;
    let isSettled = false;
    const settling = transport.settled().then(() => (isSettled = true));

    await until(async () => (await transport.backlog()) === 1);
    expect(isSettled).toBe(false);
    store.open();
    await Promise.all([sending, settling]);
    expect(await transport.backlog()).toBe(0);
  });

  it('finishes the batch in hand when stopped', async () => {
    const reached = gate();
    let finished = false;
    const stop = await transport.consume('posts', SCORER, async () => {
      reached.open();
      await sleep(100);
      finished = true;
    });
    const sending = transport.send('posts', arrivals(1));
    await reached.opened;
    await stop();
    expect(finished).toBe(true);
    await sending;
    expect(await transport.backlog()).toBe(0);
  });

  it('gives a consumer without a group all that was sent after it joined', async () => {
    const [first, second] = [[], []];
    await transport.send('updates', [recounted(10)]);
    await transport.consume('updates', QUICK, collectInto(first));
    await transport.send('updates', [recounted(11)]);
    await transport.consume('updates', QUICK, collectInto(second));
    await transport.send('updates', [recounted(12)]);
    await until(() => expect([first, second]).toEqual([[recounted(11), recounted(12)], [recounted(12)]]));
  });

  it('carries on after a consumer without a group has failed', async () => {
    const heard = [];
    await transport.consume('updates', QUICK, async (batch) => {
      heard.push(...batch);
      throw new Error('always');
    });
    for (const [sent, minute] of [10, 11].entries()) {
      await transport.send('updates', [recounted(minute)]);
      await until(() => heard.length > sent);
    }
    expect(heard).toEqual([recounted(10), recounted(11)]);
  });

  it('runs a job in one place, and hands it on when that one stops', async () => {
    const history = [];
    const job = (name) => async (signal) => {
      history.push(`${name} starts`);
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
      await sleep(50);
      history.push(`${name} ends`);
    };
    const stopFirst = await transport.runOnce('recount', job('first'));
    await until(() => history.length === 1);
    const stopSecond = await transport.runOnce('recount', job('second'));
    await stopFirst();
    await until(() => history.length === 3);
    await stopSecond();
    expect(history).toEqual(['first starts', 'first ends', 'second starts', 'second ends']);
  });

  it('tries a failing job again', async () => {
    let runs = 0;
    const stop = await transport.runOnce('migrate', async () => {
      if (++runs === 1) throw new Error('the store is away');
    });
    await until(() => runs === 2);
    await stop();
    expect(runs).toBe(2);
  });
}
