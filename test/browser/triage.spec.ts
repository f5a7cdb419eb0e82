import { readFile } from 'node:fs/promises';
import { type Server, startServer } from '../support/server.js';
import { describeInBrowser, sendPosts } from './browser.js';

const HEADLINE = 'Panic as Fernbank Pay freezes every account at midnight, insider warns';
const CALM = 'Council approves the new library budget for spring';

describeInBrowser('a triage shift', (open) => {
  let server: Server;

  beforeAll(async () => {
    server = await startServer();
    await sendPosts(server, [
      {
        id: 'a',
        author: 'siren',
        title: HEADLINE,
        text: 'Terrified savers face ruin.',
        url: 'https://siren.example/freeze',
      },
      { id: 'b', author: 'ledger', title: CALM, text: 'The vote was held on Tuesday.' },
      ...Array.from({ length: 12 }, (_, at) => ({
        author: `reader${at}`,
        text: `I am so scared <b>now</b> https://siren.example/freeze?utm_source=${at}`,
      })),
    ]);
  });
  afterAll(() => server.stop());

  it('is worked from the keyboard: read why, assign, give a verdict, see a copy inherit it, export', async () => {
    const page = await open(`${server.url}/?page=triage&range=1h`);
    const region = (name) => page.getByRole('region', { name, exact: true });
    const stories = page.getByRole('list', { name: 'Stories' }).getByRole('link');
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };

    await region('Story').getByText(HEADLINE).waitFor();
    const why = await region('Why it ranks here').innerText();
    expect(why).toContain('13 authors for 13 posts');
    expect(why).toMatch(/weak hint.*right \d+(\.\d)?% of the time/s);
    // Neither the frightening story nor the calm one is called anything until a person has judged it.
    expect(await stories.locator('.badge').allInnerTexts()).toEqual(['Not checked', 'Not checked']);
    expect(await page.locator('.story').first().innerText()).not.toMatch(/\b(false|fake|true|verified)\b/i);

    await press('j');
    await region('Story').getByText(CALM).waitFor();
    expect(await page.locator('.story').first().innerText()).not.toMatch(/\b(false|fake|true|verified)\b/i);
    await press('k');
    await region('Story').getByText(HEADLINE).waitFor();

    await press('a');
    await page.getByRole('dialog').waitFor();
    await page.keyboard.type('Ava Jak');
    await press('Enter');
    await region('Story').getByText('With Ava Jak').waitFor();

    await press('v');
    await page.getByRole('dialog').waitFor();
    await press('Space', 'Tab');
    await page.keyboard.type('The regulator denies it');
    await press('Tab');
    await page.keyboard.type('https://regulator.example/notice');
    await press('Enter');
    await region('Story').getByText('False, by Ava Jak').waitFor();
    expect(await region('Who did what').innerText()).toMatch(/judged it: False.*The regulator denies it.*took it/s);
    await page.getByRole('button', { name: 'To check 1' }).waitFor();

    await sendPosts(server, [{ author: 'latecomer', text: `omg ${HEADLINE} tonight` }]);
    await region('Latest posts').getByText('latecomer').waitFor();
    expect(await region('Story').innerText()).toMatch(/False, by Ava Jak.*14 posts/s);
    expect(await stories.count()).toBe(1);

    await press('j');
    await region('Story').getByText(CALM).waitFor();

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Queue' }).press('Enter'),
    ]);
    expect(await readFile(await download.path(), 'utf8')).toContain('decided,Ava Jak,false,The regulator denies it');
  }, 240_000);
});
