import { type Server, startServer } from '../support/server.js';
import { button, chooseFile, describeInBrowser, expectListed, sendPosts, waitForPostCount } from './browser.js';

const TEXTS = ['I love this kettle, so happy', 'I am furious about this awful service', 'The shop opens on Tuesdays'];

/** 130 posts on 17 February 2015, none on the 18th, 3 on the 19th, and one row with a bad time. */
const OLD_POSTS = [
  'id,author,created_at,text,region',
  ...Array.from({ length: 133 }, (_, n) => {
    const time = new Date(Date.UTC(2015, 1, n < 130 ? 17 : 19, 12, n)).toISOString();
    return `${n + 1},wren,${time},"${TEXTS[n % 3]} ${n}",north`;
  }),
  '134,wren,soon,A row with a bad time,north',
].join('\n');

// The tests follow one store from empty, through an import and its undoing, to live posts.
describeInBrowser('the dashboard', (open) => {
  let server: Server;
  const stored = async (query: string) =>
    (await server.get(`/api/v1/posts?limit=1000&${query}`)).posts.map(({ text }) => text);

  async function restart(env = {}) {
    const before = server;
    const after = await startServer({ args: ['--port', new URL(before.url).port], dataDir: before.dataDir, env });
    server = { ...after, stop: () => after.stop().then(() => before.stop()) };
  }

  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server.stop());

  it('leads from the first run through a preview to an import, which an open page shows at once', async () => {
    const bystander = await open(server.url);
    await bystander.getByRole('heading', { name: 'No posts yet' }).waitFor();

    const page = await open(server.url);
    await chooseFile(page, 'old.csv', OLD_POSTS);
    await page.getByRole('columnheader', { name: 'region' }).waitFor();
    expect(await page.getByLabel('Text column').inputValue()).toBe('text');
    expect(await page.getByLabel('Time column').inputValue()).toBe('created_at');
    expect((await server.get('/api/v1/summary')).posts).toBe(0);

    await button(page, 'Import').click();
    await page.getByRole('heading', { name: 'Imported old.csv' }).waitFor();
    expect(await page.locator('.import-result dd').allTextContents()).toEqual(['134', '133', '0', '1']);
    expect(await page.getByRole('region', { name: 'Rejected rows' }).textContent()).toContain('135');
    await waitForPostCount(bystander, 133);
  });

  it('shows old posts on their own dates, in local time, when the address names no range', async () => {
    const page = await open(server.url, { timezoneId: 'Asia/Tokyo' });
    await waitForPostCount(page, 133);
    expect(await page.locator('.page-heading').textContent()).toMatch(
      /17 Feb 2015, 21:00.*20 Feb 2015, 00:00.*Asia\/Tokyo/,
    );

    await button(page, 'Older posts').click();
    await expectListed(page, await stored(''));
  });

  it('lists exactly the posts of an emotion, also after a reload', async () => {
    const { emotion } = (await server.get('/api/v1/posts?limit=1')).posts[0];
    const texts = (await stored(`emotion=${emotion}`)).slice(0, 100);
    const page = await open(server.url);
    await page.locator('.emotion-tiles').getByText(emotion).click();
    await expectListed(page, texts);
    await page.reload();
    await expectListed(page, texts);
  });

  it('tells empty and thin steps apart, and lists the posts of one, by keyboard', async () => {
    const page = await open(`${server.url}/?range=all&step=1d`);
    const chart = page.getByRole('application');
    await chart.press('Home');
    await chart.press('ArrowRight');
    expect(await page.locator('.tooltip').textContent()).toBe('18 Feb 2015No posts');

    await chart.press('End');
    expect(await page.locator('.tooltip').textContent()).toMatch(/^[^%]*3 posts[^%]*Too few posts[^%]*$/);
    await chart.press('Enter');
    await expectListed(page, await stored('from=2015-02-19'));
  });

  it('zooms by a drag and by typed times, and goes back', async () => {
    const page = await open(server.url);
    const chart = page.getByRole('application');
    const { width } = (await chart.boundingBox())!;
    await chart.dragTo(chart, { sourcePosition: { x: width / 2, y: 100 }, targetPosition: { x: width - 1, y: 100 } });
    await waitForPostCount(page, 3);

    await button(page, 'Custom').click();
    await page.getByLabel('Start').fill('2015-02-17T12:00');
    await page.getByLabel('End', { exact: true }).fill('2015-02-17T12:10');
    await button(page, 'Apply').click();
    await waitForPostCount(page, 10);
    await page.goBack();
    await waitForPostCount(page, 3);
  });

  it('tells an empty range where the posts are', async () => {
    const page = await open(`${server.url}/?range=1h`);
    await page.getByText(/Outside it: 133 posts, 17 Feb 2015/).waitFor();
    await page.getByRole('link', { name: 'Show all dates' }).click();
    await waitForPostCount(page, 133);
  });

  it('fits a phone', async () => {
    const page = await open(server.url, { viewport: { width: 360, height: 740 } });
    await page.getByRole('application').waitFor();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  });

  it('undoes the import', async () => {
    const page = await open(`${server.url}/?page=data`);
    await button(page, 'Undo old.csv').click();
    await button(page, 'Remove the posts').click();
    await page.getByText('133 posts removed').waitFor();
    await page.getByRole('link', { name: 'Overview' }).click();
    await page.getByRole('heading', { name: 'No posts yet' }).waitFor();
  });

  it('asks what it cannot tell about a file before it imports it', async () => {
    const page = await open(`${server.url}/?page=data`);
    await chooseFile(page, 'dates.csv', 'date,text\n01/02/2015 10:00,A fine day\n03/04/2015 10:00,A grim day\n');
    const order = page.getByLabel('Order of its dates');
    await order.waitFor();
    expect(await button(page, 'Import').isDisabled()).toBe(true);
    await order.selectOption('dmy');
    await page.getByText('3 Apr 2015').waitFor();
    expect(await button(page, 'Import').isEnabled()).toBe(true);
  });

  it('shows a posted text as it arrives, with its markup as text and only web addresses as links', async () => {
    const page = await open(server.url);
    await page.getByRole('heading', { name: 'No posts yet' }).waitFor();
    await sendPosts(server, [{ source: 'shop', id: '1', text: 'The first post of the day' }]);
    await page.getByRole('heading', { name: 'Last 15 minutes' }).waitFor();
    await expectListed(page, ['The first post of the day']);

    const text =
      'So happy with <b>this</b> <img src=x onerror=alert(1)> javascript:alert(1) https://example.org/kettle.';
    await sendPosts(server, [{ source: 'shop', id: '2', author: '<i>wren</i>', url: 'javascript:alert(1)', text }]);
    await expectListed(page, [text, 'The first post of the day']);
    expect(await page.locator('article :is(b, img), .author i').count()).toBe(0);
    expect(await page.locator('article a').evaluateAll((links) => links.map(({ href }) => href))).toEqual([
      'https://example.org/kettle',
    ]);
    await waitForPostCount(page, 2);
  });

  it('holds the feed while it is read, but drops a deleted post', async () => {
    const page = await open(server.url);
    await page.getByText('The first post of the day').hover();
    await sendPosts(server, [{ source: 'shop', id: '3', text: 'It came while you were reading' }]);
    await button(page, '1 new post').waitFor();
    await fetch(`${server.url}/api/v1/posts/shop/2`, { method: 'DELETE' });
    await expectListed(page, ['The first post of the day']);

    await page.getByRole('heading', { level: 1 }).hover();
    await expectListed(page, ['It came while you were reading', 'The first post of the day']);
  });

  it('scores a typed text, and marks the words behind the score, with markup as text', async () => {
    const page = await open(`${server.url}/?page=try`);
    const text = 'The 🫖 <b>lid</b> came off and I am furious';
    await page.getByLabel('Text to score').fill(text);
    await page.getByText('Leading emotion').waitFor();
    expect(await page.getByRole('region', { name: 'Score', exact: true }).getByRole('rowheader').count()).toBe(7);
    const words = page.getByRole('region', { name: 'The words behind it' });
    expect(await words.locator('.marked-text').textContent()).toBe(text);
    expect(await words.locator('.marked-text .for').allTextContents()).toContain('furious');
    expect(await words.getByRole('rowheader').first().textContent()).toBe('furious');
  });

  it("names a listed post's model, and the words behind its score", async () => {
    await sendPosts(server, [{ source: 'shop', id: '4', title: 'Terrified residents flee', text: 'The river rose' }]);
    const { model } = (await server.get('/api/v1/posts?q=river')).posts[0];
    const page = await open(`${server.url}/?q=river`);
    await page.locator('.post-score').press('Enter');
    await page.getByText(`Model ${model}`).waitFor();
    const words = page.getByRole('group', { name: 'Why the model says fear' });
    expect(await words.getByRole('rowheader').first().textContent()).toBe('Terrified');
    await server.call('DELETE', '/api/v1/posts/shop/4');
  });

  it('says that the connection is lost, and reconnects by itself after a restart', async () => {
    const page = await open(server.url);
    await waitForPostCount(page, 2);
    await server.kill();
    await page.getByText('Connection lost.').waitFor();

    await restart();
    await sendPosts(server, [{ text: 'Back after the restart' }]);
    await page.getByText('Back after the restart').waitFor();
    await waitForPostCount(page, 3);
    expect(await page.getByText('Connection lost.').count()).toBe(0);
  });

  it('says that the disk is full, above the posts that it has', async () => {
    await server.kill();
    await restart({ MOODWIRE_MIN_FREE_MB: '1000000000' });
    const page = await open(server.url);
    await page.getByRole('alert').getByText('The server’s disk is full.').waitFor();
    await waitForPostCount(page, 3);
  });
});
