import { jest } from '@jest/globals';
import Fastify from 'fastify';
import { call, statusOf } from '../../../../test/support/call.js';
import { settingsSchema } from '../settings/settings.js';
import { Access } from './access.js';

const TOKEN = 'analyst-0123456789abcdef';
const VIEWER = 'viewer-0123456789abcdef';

const accessWith = (settings) => new Access(settingsSchema.parse(settings));
const servers = [];

/** Always on loopback, whatever host the settings name. */
async function serverWith(settings) {
  const fastify = Fastify();
  servers.push(fastify);
  accessWith(settings).install(fastify);
  fastify.route({ method: ['GET', 'PUT'], url: '/brand-new', handler: async () => 'reached' });
  fastify.get('/healthz', async () => 'alive');
  return fastify.listen({ host: '127.0.0.1', port: 0 });
}

async function signIn(url, headers = {}) {
  return (await call(url, 'POST /api/v1/session', headers, { token: TOKEN })).headers['set-cookie'][0];
}

afterEach(async () => {
  jest.restoreAllMocks();
  await Promise.all(servers.splice(0).map((fastify) => fastify.close()));
});

it('closes a route that no rule names', async () => {
  const server = await serverWith({ analystTokens: TOKEN, viewerTokens: VIEWER });
  const viewer = { authorization: `Bearer ${VIEWER}` };
  expect(await statusOf(server, 'GET /brand-new', {})).toBe(401);
  expect(await statusOf(server, 'GET /brand-new', viewer)).toBe(200);
  expect(await statusOf(server, 'PUT /brand-new', viewer)).toBe(403);
});

it('honours a session on every replica, until it ends or its token is withdrawn', async () => {
  const header = { cookie: (await signIn(await serverWith({ analystTokens: TOKEN }))).split(';')[0] };
  const replica = await serverWith({ analystTokens: `${VIEWER},${TOKEN}` });
  expect(await statusOf(replica, 'GET /brand-new', header)).toBe(200);
  expect(await statusOf(await serverWith({ analystTokens: VIEWER }), 'GET /brand-new', header)).toBe(401);
  expect(await statusOf(replica, 'GET /brand-new', { cookie: header.cookie.replace('=1', '=2') })).toBe(401);
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 8 * 86_400_000);
  expect(await statusOf(replica, 'GET /brand-new', header)).toBe(401);
});

it('marks the cookie Secure for a page behind a TLS proxy', async () => {
  const server = await serverWith({ analystTokens: TOKEN, allowedHosts: 'Moods.example' });
  expect(await signIn(server, { origin: 'https://moods.example' })).toContain('Secure');
  expect(await signIn(server, { origin: server })).not.toContain('Secure');
});

it.each([
  ['127.0.0.1', { host: 'localhost:4100', origin: 'http://localhost:4100' }, 200],
  ['::1', { host: '[::1]:4100' }, 200],
  ['127.0.0.1', { host: 'localhost:4100', origin: 'http://localhost:3000' }, 403],
  ['127.0.0.1', { host: '127.0.0.1.rebound.example' }, 403],
  ['127.0.0.1', { host: '192.0.2.7' }, 403],
  ['0.0.0.0', { host: '192.0.2.7:4100' }, 200],
  ['0.0.0.0', { host: 'moods.example:4100' }, 200],
  ['0.0.0.0', { host: 'moods.example', origin: 'https://moods.example:8443' }, 403],
  ['0.0.0.0', { host: 'rebound.example', origin: 'http://rebound.example' }, 403],
])('set to listen on %s, answers %j with %i', async (host, headers, status) => {
  const server = await serverWith({ host, analystTokens: TOKEN, allowedHosts: 'moods.example' });
  expect(await statusOf(server, 'GET /healthz', headers)).toBe(status);
});

it.each(['0.0.0.0', '::', '192.0.2.7', 'moods.example'])('needs tokens to listen on %s', (host) => {
  expect(() => accessWith({ host })).toThrow('needs tokens');
});

it('needs tokens behind a proxy, unless that is on loopback too', () => {
  expect(() => accessWith({ allowedHosts: 'moods.example:8443' })).toThrow(/moods\.example .*needs tokens/);
  expect(() => accessWith({ allowedHosts: 'localhost:5173' })).not.toThrow();
});

it('refuses one token for two roles', () => {
  expect(() => accessWith({ analystTokens: TOKEN, viewerTokens: TOKEN })).toThrow('two roles');
});
