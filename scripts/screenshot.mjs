// Takes docs/dashboard.png from the demo. Run `npm run build` first.
import { startServer } from '../dist/test/support/server.js';
import { until } from '../dist/test/support/until.js';
import { launchChromium } from '../test/browser/chromium.mjs';

const browser = await launchChromium();
const server = await startServer({ args: ['--demo'] });
try {
  // The demo fills its history from the newest posts backwards.
  const longAgo = new Date(Date.now() - 23 * 3_600_000).toISOString();
  await until(async () => (await server.get(`/api/v1/summary?to=${longAgo}`)).posts > 0, 300_000);
  const page = await browser.newPage({
    viewport: { width: 1440, height: 1000 },
    locale: 'en-US',
    colorScheme: 'light',
  });
  await page.goto(`${server.url}/?range=1h`, { waitUntil: 'networkidle' });
  await page.getByRole('article').first().waitFor();
  await page.locator('.emotion-tiles .change').first().waitFor();
  await page.screenshot({ path: 'docs/dashboard.png', fullPage: true });
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
