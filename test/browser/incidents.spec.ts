import { angryPosts, calmPosts, QUICK_ALERTS, startReceiver, untilWatching } from '../support/crisis.js';
import { startServer } from '../support/server.js';
import { until } from '../support/until.js';
import { button, describeInBrowser, link, sendPosts } from './browser.js';

const TITLE = 'Orbit: anger is up';

describeInBrowser('incidents', (open) => {
  let server, webhook;

  beforeAll(async () => {
    webhook = await startReceiver();
    server = await startServer({ env: { ...QUICK_ALERTS, MOODWIRE_WEBHOOK_URLS: webhook.url } });
    await server.call('POST', '/api/v1/monitors', { name: 'Orbit', query: 'orbit' });
    await sendPosts(server, calmPosts('Orbit'));
    await untilWatching(server);
  }, 240_000);

  afterAll(async () => {
    await server.stop();
    webhook.close();
  });

  it('bring a crisis to an open page and a webhook, whose link shows why, and are acknowledged', async () => {
    const watching = await open(server.url);
    await watching.getByRole('article').first().waitFor();
    await sendPosts(server, angryPosts('Orbit', 60));
    const alarm = watching.getByRole('alert').filter({ hasText: TITLE });
    await alarm.waitFor();
    const marks = watching.getByRole('list', { name: 'Incidents' });
    await link(marks, TITLE).waitFor();
    expect(await watching.locator('.flag.urgent').count()).toBe(1);

    const { body } = await until(() => webhook.requests[0] ?? false);
    const page = await open(JSON.parse(body).data.link);
    await page.getByRole('heading', { name: TITLE }).waitFor();
    await page.getByText(/\d+% anger among \d+ posts in .*, against \d+% expected/).waitFor();
    await link(page.getByRole('region', { name: 'Phrases that rose' }), 'swollen battery').waitFor();
    expect(await page.getByRole('region', { name: 'Typical posts' }).getByRole('article').count()).toBe(3);

    await button(page, 'Acknowledge').click();
    await alarm.waitFor({ state: 'detached' });
    await marks.getByText('Acknowledged').waitFor();

    await link(page, 'Open this window').click();
    await page.getByRole('article').filter({ hasText: 'swollen battery' }).first().waitFor();
  }, 240_000);

  it('show what is still being learnt, and backtest a sensitivity before it is used', async () => {
    const page = await open(`${server.url}/?page=incidents`);
    await page.getByText('Learning the day').waitFor();
    await link(page, 'Tune and backtest Orbit').click();
    await link(page.getByRole('list', { name: 'Would have been raised' }), TITLE).waitFor();
    await button(page, 'Off').click();
    await page.getByText('It would have raised 0 incidents').waitFor();
    await button(page, 'Use this').click();
    await button(page, 'In use').waitFor();

    await button(page, 'Add threshold').click();
    await page.getByLabel('At least this many posts').fill('500');
    await button(page, 'Add').click();
    await page.getByText('Volume: at least 500 posts in 60 min').waitFor();
    expect((await server.get('/api/v1/alerts')).watches).toMatchObject([
      { sensitivity: 'off', thresholds: [{ measure: 'posts', minutes: 60, posts: 500 }] },
    ]);
  }, 240_000);
});
