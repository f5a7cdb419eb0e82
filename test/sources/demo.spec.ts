import { replay } from '#apps/api/src/incidents/detector/replay';
import { COLUMNS, MINUTE_MS, POSTS, stepsOf, Tally } from '#apps/api/src/incidents/detector/tally';
import { demoPostsAt } from '#apps/ingest/src/sources/demo/demo-posts';
import { STORIES } from '#apps/ingest/src/sources/demo/stories';
import { postSchema } from '#contracts/post';
import { until } from '../support/until.js';
import { cleanUp, numbers, Rig } from './rig.js';

afterEach(cleanUp);

const ORIGIN = 1_798_000_000;
const HOUR = 3600;

function postsBetween(from: number, to: number, origin = ORIGIN) {
  return numbers(from, to).flatMap((second) => demoPostsAt(second, origin, '2026-12-23T04:26:39.000Z'));
}

describe('the demo', () => {
  const lastHour = postsBetween(ORIGIN - HOUR, ORIGIN);

  it('invents valid posts, by authors that are plainly invented', () => {
    for (const post of lastHour) {
      postSchema.parse(post);
      expect(`${post.author} ${post.text}`).toMatch(/^demo_(?!.*(undefined|[{}]))/);
    }
    expect(new Set(lastHour.map(({ id }) => id)).size).toBe(lastHour.length);
    expect(new Set(lastHour.map(({ fields }) => fields?.brand)).size).toBe(5);
  });

  it('has a storm and a rumour in the hour before its first start, whose reposts lead to real posts', () => {
    const tagged = (tag: string) => lastHour.filter(({ hashtags }) => hashtags?.includes(tag));
    expect(tagged('puffinairfail').length).toBeGreaterThan(100);
    expect(tagged('fernbankfreeze').length).toBeGreaterThan(30);
    expect(lastHour.filter(({ kind }) => kind === 'news').length).toBeGreaterThanOrEqual(3);
    const known = new Set([...postsBetween(ORIGIN - 3 * HOUR, ORIGIN - HOUR), ...lastHour].map(({ id }) => id));
    expect(lastHour.filter(({ parentId }) => parentId && !known.has(parentId))).toEqual([]);
  });

  it("has stories that a backtest of each one's brand raises, all of them and by volume alone", async () => {
    const day = postsBetween(ORIGIN - 24 * HOUR, ORIGIN + HOUR);
    const span = { from: (ORIGIN - 24 * HOUR) * 1000, to: (ORIGIN + HOUR) * 1000 };
    const edges = stepsOf({ ...span, from: span.from - (span.from % MINUTE_MS) }, MINUTE_MS);
    for (const { brand, startMinutes, earlierMinutes } of STORIES) {
      const tally = new Tally(edges);
      const rows = edges.slice(1).map(() => Array(COLUMNS).fill(0));
      for (const { fields, createdAt } of day) {
        const row = rows[tally.rowAt(Date.parse(createdAt))];
        if (row && fields!.brand === brand.name) row[POSTS]++;
      }
      rows.forEach((counts, row) => tally.fill(row, counts));
      const rules = { sensitivity: 'normal' as const, thresholds: [] };
      const episodes = await replay({ tally, span, rules, gaps: [], countAuthors: async () => tally });
      const starts = [earlierMinutes ?? [], startMinutes].flat().map((minutes) => ORIGIN * 1000 + minutes * MINUTE_MS);
      const isInTime = episodes.map(
        ({ turns: [{ at }] }, run) => at > starts[run] && at < starts[run] + 15 * MINUTE_MS,
      );
      expect([brand.name, isInTime]).toEqual([brand.name, starts.map(() => true)]);
    }
  });

  it('goes from history to live without a step', () => {
    const ratio = postsBetween(ORIGIN, ORIGIN + 240).length / postsBetween(ORIGIN - 240, ORIGIN).length;
    expect(ratio).toBeGreaterThan(0.7);
    expect(ratio).toBeLessThan(1.3);
  });

  it('fills a day, newest first, and every second exactly once across a restart', async () => {
    const rig = new Rig({ demo: true }).start();
    await until(() => rig.posts.length > 0);
    await rig.stop();
    expect(Date.parse(rig.posts[0].createdAt)).toBeGreaterThan(Date.now() - HOUR * 1000);
    const cursor = () => rig.saved!.cursor as { origin: number; next: number; missing: unknown[] };
    await until(() => Date.now() / 1000 > cursor().next + 2);
    rig.start();
    await until(() => cursor().missing.length === 0 && cursor().next > cursor().origin + 2);
    await rig.stop();

    const { origin, next } = cursor();
    const oldest = Math.floor(Math.min(...rig.posts.map(({ createdAt }) => Date.parse(createdAt))) / 1000);
    const summary = (posts: typeof lastHour) => posts.map(({ id, text }) => id + text).sort();
    expect(origin - oldest).toBeGreaterThan(23.5 * HOUR);
    expect(summary(rig.posts)).toEqual(summary(postsBetween(oldest, next, origin)));
    expect(rig.outages).toEqual([]);
  });
});
