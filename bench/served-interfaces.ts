import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Papa from 'papaparse';
import type { Browser } from 'playwright-core';
import { packagePath } from '#platform/package-path';
import { openLive } from '../test/support/live.js';
import { type Server, startServer } from '../test/support/server.js';
import { timeCommand } from './command.js';
import type { Input } from './inputs.js';
import { DASHBOARD_VIEW, flood, linesOf, postLines, type Wording } from './load.js';
import { type Cost, costOf, percentile } from './measurement.js';

export type Costs = Record<string, Cost>;

const TEXTS_PER_REQUEST = 1000;
/** What takes under a second is given as the median of this many tries. */
const TRIES = 3;
/** Runs in the page. The frame that finds both is painted before the next one begins. */
const WATCH_PAINT = `window.shownAt = new Promise(function look(resolve, reject) {
  const isShown = document.querySelector('.headline .figure') && document.querySelector('article');
  if (performance.now() > 60000) reject(new Error('The dashboard shows no posts'));
  else requestAnimationFrame(() => (isShown ? resolve(performance.now()) : look(resolve, reject)));
})`;

export async function launchBrowser(): Promise<Browser> {
  const helper = pathToFileURL(packagePath('test/browser/chromium.mjs')).href;
  return ((await import(helper)) as { launchChromium(): Promise<Browser> }).launchChromium();
}

async function scoreOverRest(server: Server, wordings: Wording[]): Promise<void> {
  for (let start = 0; start < wordings.length; start += TEXTS_PER_REQUEST) {
    const texts = wordings.slice(start, start + TEXTS_PER_REQUEST).map(({ text }) => text);
    const { status } = await server.call('POST', '/api/v1/score', { texts });
    if (status !== 200) throw new Error(`Scoring was answered with ${status}`);
  }
}

async function download(server: Server, search: string): Promise<void> {
  const response = await fetch(`${server.url}/api/v1/export?view=posts&${search}`);
  if (!response.ok) throw new Error(`An export failed: ${await response.text()}`);
  await response.body!.pipeTo(new WritableStream());
}

/** Milliseconds from the start of navigation, with nothing cached, until the figures and the posts are on the page. */
async function firstPaint(browser: Browser, server: Server): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.addInitScript(WATCH_PAINT);
  await page.goto(server.url, { waitUntil: 'commit' });
  const shownAt = await page.evaluate<number>('window.shownAt');
  await page.close();
  return shownAt;
}

async function snapshotDelay(server: Server): Promise<number> {
  const startedAt = performance.now();
  (await openLive(server, DASHBOARD_VIEW)).close();
  return performance.now() - startedAt;
}

async function lonePostDelay(server: Server, line: string): Promise<number> {
  let see!: (at: number) => void;
  const seenAt = new Promise<number>((resolve) => (see = resolve));
  const socket = await openLive(server, DASHBOARD_VIEW, ({ type }) => type === 'posts' && see(performance.now()));
  const startedAt = performance.now();
  await postLines(server, line);
  const delay = (await seenAt) - startedAt;
  socket.close();
  return delay;
}

async function medianCost(server: Server, timeOnce: (attempt: number) => Promise<number>): Promise<Cost> {
  const times: number[] = [];
  const { peakBytes } = await costOf(server.pid, async () => {
    while (times.length < TRIES) times.push(await timeOnce(times.length));
  });
  return { seconds: percentile(times, 0.5) / 1000, peakBytes };
}

async function timeInput(server: Server, browser: Browser, name: string, wordings: Wording[]): Promise<Costs> {
  const cost = (work: () => Promise<unknown>): Promise<Cost> => costOf(server.pid, work);
  return {
    [`POST /score, ${name}`]: await cost(() => scoreOverRest(server, wordings)),
    [`POST /posts until counted, ${name}`]: await cost(() => flood(server, name, wordings)),
    [`export as CSV, ${name}`]: await cost(() => download(server, `format=csv&q=source:${name}`)),
    [`a socket's snapshot, ${name}`]: await medianCost(server, () => snapshotDelay(server)),
    [`a lone post to its frame, ${name}`]: await medianCost(server, (attempt) =>
      lonePostDelay(server, linesOf(`lone-${name}`, [wordings[attempt]!], attempt)),
    ),
    [`the dashboard's first paint, ${name}`]: await medianCost(server, () => firstPaint(browser, server)),
  };
}

/** A new server takes one input after another, so that its newest posts are of that kind. The memory is the server's. */
export async function timeServed(inputs: Input[], times: number, browser: Browser, scratch: string): Promise<Costs> {
  const server = await startServer();
  const costs: Costs = {};
  try {
    const [tweets] = inputs as [Input];
    await flood(server, 'warm-up', tweets.take(1000));
    for (const { name, count, take } of inputs)
      Object.assign(costs, await timeInput(server, browser, name, take(count * times)));
    for (const format of ['jsonl', 'xlsx']) {
      const search = `format=${format}&q=source:${tweets.name}`;
      costs[`export as ${format}, ${tweets.name}`] = await costOf(server.pid, () => download(server, search));
    }
    const file = join(scratch, 'import.csv');
    writeFileSync(file, Papa.unparse(tweets.take(tweets.count * times).map(({ text }, id) => ({ id, text }))));
    costs[`moodwire import, ${tweets.name}`] = await timeCommand(['import', file, '--url', server.url]);
    return costs;
  } finally {
    await server.stop();
  }
}
