// Usage: node dist/test/support/write-release-fixture.js. Writes test/fixtures/format-NNN, for later releases to open.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { THRESHOLD_MINUTES } from '#contracts/alert-terms';
import { FORMAT } from '#store/format';
import { angryPosts, QUICK_ALERTS } from './crisis.js';
import { answersOf, DAY, FIXTURES } from './release-fixtures.js';
import { runCli, startServer } from './server.js';
import { until } from './until.js';

const folder = join(FIXTURES, `format-${String(FORMAT).padStart(3, '0')}`);
const dataDir = mkdtempSync(join(tmpdir(), 'moodwire-fixture-'));
const server = await startServer({ dataDir, env: QUICK_ALERTS });

async function ask(method: string, path: string, body?: object): Promise<{ id: string }> {
  const answer = await server.call(method, `/api/v1/${path}`, body);
  if (answer.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(answer.body)}`);
  return answer.body as { id: string };
}

const at = (time: string): string => `${DAY.from.slice(0, 10)}T${time}:00Z`;
const post = (id: string, time: string, text: string, more = {}): object => ({
  source: 'shop',
  id,
  author: `buyer${id}`,
  createdAt: at(time),
  text,
  ...more,
});
const RUMOUR = 'The Eastmere water works has been poisoning the town for months and the council is hiding it';

async function addPosts(): Promise<void> {
  await ask('POST', 'posts', [
    post('1', '09:00', 'I love my new kettle, so happy 💓', { fields: { region: 'north' }, lang: 'en' }),
    post('2', '09:00', 'Thanks a lot for the kettle that "leaks",\nagain', { fields: { region: 'south' } }),
    post('3', '09:05', 'My kettle is late'),
    post('4', '09:10', 'Words about a kettle that were taken back'),
    post('5', '10:00', 'Buy cheap kettles', { author: 'spammer' }),
    post('6', '10:30', 'Huduma yenu ni mbaya sana na sitarudi tena dukani kwenu'),
    post('7', '11:00', RUMOUR, { title: 'Town poisoned', url: 'https://news.example/water' }),
    post('8', '11:02', `${RUMOUR} https://news.example/water`),
    post('9', '11:04', 'A kettle post with a bad time', { createdAt: 'soon' }),
  ]);
  await ask('POST', 'posts', [post('3', '09:05', 'My kettle came after all', { editedAt: at('12:00') })]);
  await ask('DELETE', 'posts/shop/4');
  await ask('DELETE', 'posts/shop/never-seen');
  const body = `id,text,time\n9007199254740993,The toaster is fine,${at('08:00')}\n2,I hate this kettle,${at('08:30')}\n`;
  await fetch(`${server.url}/api/v1/imports?name=reviews.csv`, { method: 'POST', body });
}

async function addAnalystsWork(): Promise<void> {
  const { id: monitor } = await ask('POST', 'monitors', { name: 'Kettles', query: 'kettle*' });
  await ask('POST', 'mutes', { kind: 'author', value: 'spammer' });
  await ask('POST', 'notes', { time: at('09:00'), text: 'The recall began', monitor });
  await ask('POST', 'corrections', { emotion: 'disgust', posts: [{ source: 'shop', id: '2' }] });

  const day = new URLSearchParams(DAY).toString();
  const { stories } = await server.get<{ stories: { id: string }[] }>(`/api/v1/triage?${day}`);
  await ask('POST', `triage/${stories[0]!.id}/verdict?${day}`, {
    by: 'Ada',
    verdict: 'false',
    note: 'Tested, and clean',
  });

  await ask('PUT', `alerts/${monitor}`, {
    thresholds: [{ measure: 'posts', minutes: THRESHOLD_MINUTES[0], posts: 10 }],
  });
  await ask('POST', 'posts', angryPosts('kettle', 12));
  const incident = await until(async () => (await server.get('/api/v1/incidents')).incidents[0] ?? false);
  await ask('POST', `incidents/${incident.id}/resolve`, {});
}

try {
  await addPosts();
  await addAnalystsWork();
  const answers = await answersOf(server);
  await server.stop();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'answers.json'), `${JSON.stringify(answers, null, 1)}\n`);
  const { code, stderr } = await runCli(['backup', join(folder, 'store.backup'), '--data', dataDir, '--force']);
  if (code !== 0) throw new Error(stderr);
  execFileSync('tar', ['-czf', join(folder, 'store.tar.gz'), '-C', dataDir, 'store']);
  console.log(`Wrote ${folder}`);
} finally {
  await server.stop();
  rmSync(dataDir, { recursive: true });
}
