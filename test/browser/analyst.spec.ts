import { text as textOf } from 'node:stream/consumers';
import type { Page } from 'playwright-core';
import { type Server, startServer } from '../support/server.js';
import { until } from '../support/until.js';
import { button, chooseFile, describeInBrowser, expectListed, link, sendPosts, waitForPostCount } from './browser.js';

const USUAL = ['I love my new kettle', 'The shop opens on Tuesdays', 'I am furious about the slow delivery'];
const STORM = ['I am furious', 'So angry right now', 'This is outrageous and I hate it'];
const row = (day: number, n: number, brand: string, text: string) =>
  `${new Date(Date.UTC(2026, 2, day, 9, n)).toISOString()},user${day}x${n},${brand},"${text}"`;
const times = <Item>(length: number, item: (n: number) => Item) => Array.from({ length }, (_, n) => item(n));

/** A week of two brands, 9 posts a day each, and 30 complaints about Kettlewick on its last day. */
const WEEK = [
  'created_at,author,brand,text',
  ...times(7, (day) => times(18, (n) => row(2 + day, n, n % 2 ? 'Kettlewick' : 'Oatlark', USUAL[n % 3]))).flat(),
  ...times(30, (n) => row(8, 20 + n, 'Kettlewick', `${STORM[n % 3]}, order ${n}: leaking lid`)),
].join('\n');

async function exported(page: Page): Promise<string[]> {
  await button(page, 'Export').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  return (await textOf(await download.createReadStream())).trim().split(/\r?\n/);
}

describeInBrowser('an analyst', (open) => {
  let server: Server;

  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server.stop());

  it('makes a weekly report: uploads, compares brands, finds the reason, corrects labels and exports', async () => {
    const page = await open(server.url);
    await chooseFile(page, 'week.csv', WEEK);
    await button(page, 'Import').click();
    await link(page, 'See the posts').click();
    await waitForPostCount(page, 156);
    await page.getByLabel('Step', { exact: true }).selectOption('1d');

    await link(page, 'Compare').click();
    await button(page, 'brand').click();
    const kettlewick = page.getByRole('row', { name: /^Kettlewick/ });
    expect(await kettlewick.textContent()).toMatch(/^Kettlewick9359\.6%/);
    await link(kettlewick, '93').click();
    await waitForPostCount(page, 93);

    await page.locator('.emotion-tiles').getByText('Anger').click();
    await page.getByRole('application').press('End');
    await page.keyboard.press('Enter');
    await link(page, 'Why did it move?').click();
    const phrases = page.getByRole('region', { name: 'Phrases that rose' });
    await phrases
      .getByRole('link', { name: /leaking lid/ })
      .first()
      .click();
    const complaints = (await server.get('/api/v1/posts?q=leaking&emotion=anger')).posts.map(({ text }) => text);
    expect(complaints.length).toBeGreaterThan(20);
    await expectListed(page, complaints);

    const disgust = async () => (await server.get('/api/v1/summary')).emotions.disgust;
    const before = await disgust();
    await button(page, 'Relabel posts').click();
    await page.getByLabel('posts of this list').check();
    await button(page.locator('.bulk-bar'), 'Disgust').click();
    await until(async () => (await disgust()) === before + complaints.length);
    await expectListed(page, []);
    await button(page.locator('.toast'), 'Undo').click();
    await expectListed(page, complaints);

    await page.locator('.post-score').first().click();
    await button(page.getByRole('group', { name: 'Relabel as' }), 'Sadness').click();
    await expectListed(page, complaints.slice(1));
    const rows = await exported(page);
    expect(rows).toHaveLength(1 + complaints.length - 1);
    expect(rows[1]).toContain(complaints[1]);

    await button(page, 'Add note').click();
    await page.getByLabel('What happened').fill('The <lid> recall');
    await button(page, 'Add').click();
    await link(page, 'Report').click();
    const { model } = (await server.get('/api/v1/posts?limit=1')).posts[0];
    await page.getByText(model).waitFor();
    expect(await page.locator('.report').textContent()).toMatch(
      /leaking lid.*brand:"Kettlewick".*Mar 2026.*The <lid> recall/,
    );

    await link(page, 'Adjustments').click();
    expect(await exported(page)).toEqual(['text,label', `"${complaints[0]}",sadness`]);
  }, 300_000);

  it('sets a range against the period before it', async () => {
    const page = await open(`${server.url}/?from=2026-03-08T00:00:00Z&to=2026-03-09T00:00:00Z`);
    await waitForPostCount(page, 48);
    await link(page, 'was 18').click();
    await waitForPostCount(page, 18);
  });

  it('narrows an ambiguous brand with the preview, saves it, and mutes an author for a while', async () => {
    const wanted = ['My Orbit phone is lovely', 'The battery of this #orbit died'];
    const others = ['The satellite left orbit with a flat battery', 'Earth is in orbit round the sun'];
    const posts = [...wanted, ...others].map((text, n) => ({
      text,
      author: `user${n}`,
      createdAt: new Date(Date.now() - n * 1000).toISOString(),
    }));
    await sendPosts(server, posts);

    const page = await open(`${server.url}/?page=monitors`);
    await link(page, 'New monitor').click();
    await page.getByLabel('Name').fill('Orbit phones');
    const query = page.getByLabel('Query');
    await query.fill('orbit');
    await expectListed(page, [...wanted, ...others]);

    await query.fill('phone or battery');
    expect(await page.locator('.query-fault mark').textContent()).toBe('or');

    await query.fill('orbit NEAR/5 (phone OR battery) NOT satellite');
    await expectListed(page, wanted);
    expect(await page.locator('article mark').allTextContents()).toEqual(['Orbit', 'phone', 'battery', '#orbit']);
    await button(page, 'Save').click();
    await page.getByRole('heading', { name: 'Orbit phones' }).waitFor();
    await waitForPostCount(page, 2);

    await page.locator('.post-score').first().click();
    await button(page, 'Mute this author').click();
    await waitForPostCount(page, 1);
    await expectListed(page, wanted.slice(1));
    await link(page, '1 mute').click();
    await button(page, 'Unmute').click();
    await link(page, 'Overview').click();
    await waitForPostCount(page, 2);
  });
});
