import { settingsSchema } from '#platform/settings/settings';
import { QUICK_ALERTS, startReceiver } from '../../../../../test/support/crisis.js';
import { until } from '../../../../../test/support/until.js';
import { Courier } from './courier.js';
import { destinationsOf } from './destinations.js';
import { NoticesService } from './notices.service.js';
import { lastSummaryTime, WeeklySummary } from './weekly-summary.js';

const MESSAGE = { type: 'incident.raised', timestamp: '', heading: 'Up', paragraphs: [], link: '', data: {} } as const;
const settingsWith = (values) =>
  settingsSchema.parse({ webhookSecrets: QUICK_ALERTS.MOODWIRE_WEBHOOK_SECRETS, ...values });
let receiver;

beforeEach(async () => (receiver = await startReceiver()));
afterEach(() => receiver.close());

it.each([
  ['webhookUrls', 204, undefined],
  ['webhookUrls', 307, 'passing'],
  ['webhookUrls', 404, 'passing'],
  ['webhookUrls', 410, 'gone'],
  ['slackUrls', 404, 'refused'],
  ['slackUrls', 500, 'passing'],
])('%s: takes %d as %s, and follows no redirect', async (setting, status, kind) => {
  receiver.answer = { status, headers: { location: receiver.url } };
  const [destination] = destinationsOf(settingsWith({ [setting]: receiver.url }));
  expect((await destination.send('1', MESSAGE as never, new AbortController().signal))?.kind).toBe(kind);
  expect(receiver.requests).toHaveLength(1);
});

it('passes on how long a destination wants to be left alone', async () => {
  receiver.answer = { status: 429, headers: { 'retry-after': '600' } };
  const [slack] = destinationsOf(settingsWith({ slackUrls: receiver.url }));
  const asked = Date.now();
  const failure = await slack.send('1', MESSAGE as never, new AbortController().signal);
  expect(failure.quietUntil).toBeGreaterThanOrEqual(asked + 600_000);
});

it('refuses a webhook without a secret, and an address with a password', () => {
  expect(() => destinationsOf(settingsWith({ webhookUrls: receiver.url, webhookSecrets: [] }))).toThrow(/signed/);
  expect(() => settingsWith({ slackUrls: receiver.url.replace('//', '//me:hush@') })).toThrow(/password/);
});

it.each([
  ['monday 09:00', '2026-03-09T12:59:00Z', '2026-03-02T14:00:00.000Z'],
  ['monday 09:00', '2026-03-09T13:00:00Z', '2026-03-09T13:00:00.000Z'],
  ['fri 17:30', '2026-03-09T13:00:00Z', '2026-03-06T22:30:00.000Z'],
  ['off', '2026-03-09T13:00:00Z', undefined],
])('keeps %s in local time across a change of the clocks', (summaryAt, now, due) => {
  const time = lastSummaryTime({ summaryAt, summaryTimeZone: 'America/New_York' }, Date.parse(now));
  expect(time?.toUTC().toISO()).toBe(due);
});

it('sends the weekly summary that is due, once across restarts', async () => {
  const due = new Date(Date.now() - 3_600_000);
  const summaryAt = `${due.toUTCString().slice(0, 3)} ${due.toISOString().slice(11, 16)}`;
  const settings = settingsWith({ webhookUrls: receiver.url, summaryAt, publicUrl: 'https://moodwire.example' });
  const figures = { summaries: async () => [{ posts: 10, scored: 10, emotions: { anger: 4, joy: 1 } }] };
  const watches = { subjects: async () => [{ id: 'orbit', name: 'Orbit' }] };
  let looks = 0;
  const incidents = { changedSince: async () => (looks++, []), overlapping: async () => [{ subject: 'orbit' }] };
  const host = { httpAdapter: { getHttpServer: () => ({ address: () => null }) } };
  const summary = new WeeklySummary(settings, watches as never, figures as never, incidents as never);
  const notices = new NoticesService(settings, host as never, incidents as never, undefined, summary);
  const saved = [];
  const deliveries = { recent: async () => saved, put: async (delivery) => saved.push(delivery) };
  const state = { get: async () => ({ [destinationsOf(settings)[0].id]: { since: 0 } }) };

  for (const looksNeeded of [2, 3]) {
    const stopping = new AbortController();
    const running = new Courier(settings, notices, deliveries as never, state as never).run(stopping.signal);
    await until(() => looks >= looksNeeded);
    stopping.abort();
    await running;
  }
  expect(receiver.requests.map(({ body }) => JSON.parse(body))).toMatchObject([
    { type: 'summary.weekly', data: { monitors: [{ name: 'Orbit', posts: 10, incidents: 1 }] } },
  ]);
});
