import { until } from '../support/until.js';
import { FIRST_MINUTE, MINUTES } from './troubled-stream.js';

const EMOTIONS = ['anger', 'disgust', 'fear', 'joy', 'sadness', 'surprise', 'neutral'];

export async function allPages(server, path, field) {
  const items = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await server.get(path + (cursor && `&cursor=${cursor}`));
    for (const item of page[field]) items.push(item);
    cursor = page.next;
  }
  return items;
}

/** Compares two long lists as multisets, and shows only the first differences. */
export function expectSameItems(actual, expected) {
  const balance = new Map();
  for (const item of actual) balance.set(item, (balance.get(item) ?? 0) + 1);
  for (const item of expected) balance.set(item, (balance.get(item) ?? 0) - 1);
  const differences = [...balance].filter(([, surplus]) => surplus !== 0);
  expect({ differences: differences.length, first: differences.slice(0, 10) }).toEqual({ differences: 0, first: [] });
}

function figuresOf(posts) {
  const scored = posts.filter((post) => post.status === 'scored');
  const countOf = (field, value) => posts.filter((post) => post[field] === value).length;
  const meanOf = (group, name) => scored.reduce((sum, post) => sum + post[group][name], 0) / scored.length;
  // The API rounds means, and nothing else.
  const meansOf = (group) =>
    scored.length === 0
      ? null
      : Object.fromEntries(Object.keys(scored[0][group]).map((name) => [name, expect.closeTo(meanOf(group, name), 3)]));
  return {
    posts: posts.length,
    scored: scored.length,
    unscored: { empty: countOf('status', 'empty'), 'unsupported-language': countOf('status', 'unsupported-language') },
    emotions: Object.fromEntries(EMOTIONS.map((emotion) => [emotion, countOf('emotion', emotion)])),
    intensity: meansOf('intensity'),
    vad: meansOf('vad'),
  };
}

/** A field that the record left out is the server's to choose, and is not compared. */
function expectPosts(stored, expected) {
  const byText = new Map(expected.map((post) => [post.text, post]));
  const describe = (post) => {
    const { id, createdAt } = byText.get(post.text) ?? post;
    return [post.source, id && post.id, createdAt && post.createdAt, post.title, post.text].join(' | ');
  };
  expectSameItems(stored.map(describe), expected.map(describe));
}

async function expectOwnScores(server, stored) {
  const sample = stored.filter(({ title }, index) => !title && index % Math.ceil(stored.length / 500) === 0);
  const response = await fetch(`${server.url}/api/v1/score`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ texts: sample.map(({ text }) => text) }),
  });
  const { scores } = await response.json();
  expect(sample.map(({ status, vad }) => [status, vad?.valence])).toEqual(
    scores.map(({ status, vad }) => [status, vad ? expect.closeTo(vad.valence, 1) : undefined]),
  );
}

async function expectFigures(server, stored) {
  expect(await server.get('/api/v1/summary')).toMatchObject(figuresOf(stored));
  const [from, to] = [0, MINUTES].map((minute) => new Date(FIRST_MINUTE + minute * 60_000).toISOString());
  for (const [step, minutes] of Object.entries({ '1m': 1, '1h': 60 })) {
    const buckets = Array.from({ length: MINUTES / minutes }, () => []);
    for (const post of stored)
      buckets[Math.floor((Date.parse(post.createdAt) - FIRST_MINUTE) / minutes / 60_000)]?.push(post);
    const { points } = await server.get(`/api/v1/timeseries?from=${from}&to=${to}&step=${step}`);
    expect(points).toMatchObject(buckets.map(figuresOf));
  }
}

/** Waits for the pipeline to drain by itself, then checks every post, every figure and every dead letter. */
export async function expectExactly(server, { posts, malformed }) {
  await until(async () => (await server.get('/api/v1/status')).backlog === 0, 600_000);
  const stored = await allPages(server, '/api/v1/posts?limit=10000', 'posts');
  expectPosts(stored, posts);
  await expectOwnScores(server, stored);
  // Whether news is scored depends on the models that are installed, never on a fault.
  const news = stored.filter(({ title, status }) => title && status === 'scored');
  expect(new Set(news.map((item) => item.news === null)).size).toBe(1);
  await until(() => expectFigures(server, stored));
  const letters = await allPages(server, '/api/v1/dead-letters?limit=1000', 'deadLetters');
  expectSameItems(
    letters.map(({ bytes }) => Buffer.from(bytes, 'base64').toString()),
    malformed,
  );
}
