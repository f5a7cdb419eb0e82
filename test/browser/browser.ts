import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import type { Server } from '../support/server.js';
import { until } from '../support/until.js';
import { chromiumPath, launchChromium, NO_CHROMIUM } from './chromium.mjs';

type OpenPage = (url: string, options?: BrowserContextOptions) => Promise<Page>;

/** A suite that shares one browser. Each test fails if its page throws, breaks the policy or asks another host. */
export function describeInBrowser(name: string, suite: (open: OpenPage) => void): void {
  const skipped = !chromiumPath && process.env.CI !== 'true';
  if (skipped) process.stderr.write(`Skipped the browser tests of ${name}: ${NO_CHROMIUM}.\n`);

  (skipped ? describe.skip : describe)(name, () => {
    let browser: Browser;
    const faults: string[] = [];

    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
    afterEach(async () => {
      await Promise.all(browser.contexts().map((context) => context.close()));
      expect(faults.splice(0)).toEqual([]);
    });

    suite(async (url, options) => {
      const page = await browser.newPage({
        locale: 'en-GB',
        timezoneId: 'UTC',
        viewport: { width: 1280, height: 900 },
        reducedMotion: 'reduce',
        ...options,
      });
      page.setDefaultTimeout(60_000);
      page.on('pageerror', (error) => faults.push(error.message));
      await page.addInitScript(
        "addEventListener('securitypolicyviolation', (event) => { throw new Error('Blocked: ' + event.blockedURI) })",
      );
      page.on(
        'request',
        (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()),
      );
      await page.goto(url);
      return page;
    });
  });
}

export async function sendPosts(server: Server, posts: object[], headers = {}): Promise<void> {
  const response = await fetch(`${server.url}/api/v1/posts`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(posts),
  });
  expect(await response.json()).toEqual({ accepted: posts.length, rejected: [] });
}

export function waitForPostCount(page: Page, count: number): Promise<void> {
  return page.locator('.headline .figure').first().getByText(String(count), { exact: true }).waitFor();
}

export async function chooseFile(page: Page, name: string, content: string): Promise<void> {
  await page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });
}

export const button = (page: Page | Locator, name: string): Locator => page.getByRole('button', { name, exact: true });
export const link = (page: Page | Locator, name: string): Locator => page.getByRole('link', { name, exact: true });

export function expectListed(page: Page, texts: string[]): Promise<void> {
  return until(async () => expect(await page.locator('article > p').allTextContents()).toEqual(texts));
}
