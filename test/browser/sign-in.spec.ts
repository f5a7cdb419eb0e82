import type { Page } from 'playwright-core';
import { type Server, startServer } from '../support/server.js';
import { describeInBrowser, sendPosts } from './browser.js';

const ANALYST = 'analyst-token-for-tests';
const VIEWER = 'viewer-token-for-tests';

async function signIn(page: Page, token: string) {
  await page.getByLabel('Access token').fill(token);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

describeInBrowser('signing in', (open) => {
  let server: Server;

  beforeAll(async () => {
    server = await startServer({ env: { MOODWIRE_ANALYST_TOKENS: ANALYST, MOODWIRE_VIEWER_TOKENS: VIEWER } });
    await sendPosts(server, [{ text: 'Only for the team' }], { authorization: `Bearer ${ANALYST}` });
  });
  afterAll(() => server.stop());

  it('refuses a wrong token, keeps a right one through a reload, and signs out', async () => {
    const page = await open(`${server.url}/?range=1h`);
    await signIn(page, 'not-a-token-of-this-server');
    expect(await page.getByRole('alert').textContent()).toMatch(/token/i);

    await signIn(page, ANALYST);
    await page.getByText('Only for the team').waitFor();
    expect(page.url()).toBe(`${server.url}/?range=1h`);
    await page.reload();
    await page.getByText('Only for the team').waitFor();

    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByLabel('Access token').waitFor();
    expect(await page.getByText('Only for the team').count()).toBe(0);
  });

  it('offers a viewer no upload', async () => {
    const page = await open(`${server.url}/?page=data`);
    await signIn(page, VIEWER);
    await page.getByText('Uploading needs an analyst’s token').waitFor();
    expect(await page.locator('input[type=file]').count()).toBe(0);
  });
});
