import { once } from 'node:events';
import WebSocket from 'ws';
import { call, statusOf } from './support/call.js';
import { runCli, startServer } from './support/server.js';

const TOKENS = {
  viewer: 'viewer-0123456789abcdef',
  analyst: 'analyst-0123456789abcdef',
  producer: 'producer-0123456789abcdef',
};
const bearer = (role) => ({ authorization: `Bearer ${TOKENS[role]}` });

async function opensSocket(server, headers) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/api/v1/live`, { headers });
  return once(socket, 'open').then(
    () => (socket.terminate(), true),
    () => false,
  );
}

describe('a server without tokens', () => {
  let server;
  beforeAll(async () => (server = await startServer()));
  afterAll(() => server?.stop());

  it('listens on loopback and asks for no sign-in', async () => {
    expect(new URL(server.url).hostname).toBe('127.0.0.1');
    expect(await server.get('/api/v1/session')).toEqual({ required: false, role: 'analyst' });
    expect(await opensSocket(server, { origin: server.url })).toBe(true);
  });

  it("refuses another site's name and another site's pages, and stores nothing for them", async () => {
    for (const headers of [{ host: 'rebound.example' }, { origin: 'https://elsewhere.example' }, { origin: 'null' }]) {
      expect(await statusOf(server.url, 'GET /api/v1/posts', headers)).toBe(403);
      expect(await statusOf(server.url, 'POST /api/v1/posts', headers, [{ text: 'Planted' }])).toBe(403);
      expect(await opensSocket(server, headers)).toBe(false);
    }
    expect((await server.get('/api/v1/posts')).posts).toEqual([]);
  });

  it('does not start on an address that other machines can reach', async () => {
    const { code, stderr } = await runCli(['serve', '--host', '0.0.0.0', '--port', '0']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('MOODWIRE_ANALYST_TOKENS')]);
  });

  it.each([
    ['MOODWIRE_ANALYST_TOKENS', 'hunter2', '16 or more'],
    ['MOODWIRE_CLICKHOUSE', 'http://wren:hunter2@127.0.0.1:1', 'MOODWIRE_CLICKHOUSE_USER'],
  ])('names what is wrong with %s without repeating the secret', async (name, value, advice) => {
    const { code, stderr } = await runCli(['serve', '--port', '0'], { env: { [name]: value } });
    expect([code, stderr]).toEqual([1, expect.stringContaining(advice)]);
    expect(stderr).not.toContain('hunter2');
  });
});

describe('a server with tokens', () => {
  let server;
  beforeAll(async () => {
    const env = Object.entries(TOKENS).map(([role, token]) => [`MOODWIRE_${role.toUpperCase()}_TOKENS`, token]);
    server = await startServer({ env: { ...Object.fromEntries(env), MOODWIRE_LOG_LEVEL: 'debug' } });
  });
  afterAll(() => server?.stop());

  it.each([
    ['GET /api/v1/summary', ['viewer', 'analyst']],
    ['HEAD /api/v1/posts', ['viewer', 'analyst']],
    ['GET /api/v1/%70osts', ['viewer', 'analyst']],
    ['GET /metrics', ['viewer', 'analyst']],
    ['GET /api/docs', ['viewer', 'analyst', 'producer']],
    ['POST /api/v1/score', ['viewer', 'analyst', 'producer'], { texts: ['So glad'] }],
    ['POST /api/v1/posts', ['analyst', 'producer'], [{ id: '1', source: 'shop', text: 'So glad' }]],
    ['DELETE /api/v1/posts/shop/2', ['analyst', 'producer']],
    ['GET /api/v1/dead-letters', ['analyst']],
    ['GET /api/v1/backup', ['analyst']],
    ['POST /api/v1/dead-letters/replay', ['analyst'], {}],
  ])('admits to %s only %j', async (route, admitted, body = undefined) => {
    expect(await statusOf(server.url, route, {}, body)).toBe(401);
    expect(await statusOf(server.url, route, { authorization: `Bearer ${TOKENS.analyst}x` }, body)).toBe(401);
    for (const role of Object.keys(TOKENS)) {
      const status = await statusOf(server.url, route, bearer(role), body);
      expect([role, status < 300 ? 'admitted' : status]).toEqual([role, admitted.includes(role) ? 'admitted' : 403]);
    }
  });

  it('closes every route in its OpenAPI document but the probes', async () => {
    const { paths } = JSON.parse((await call(server.url, 'GET /api/docs', bearer('viewer'))).body);
    const open = [];
    for (const [path, methods] of Object.entries(paths)) {
      for (const method of Object.keys(methods)) {
        const route = `${method.toUpperCase()} ${path.replace(/[{}]/g, '')}`;
        if ((await statusOf(server.url, route)) !== 401) open.push(route);
      }
    }
    expect(open.sort()).toEqual(['GET /healthz', 'GET /readyz']);
  });

  it('opens the WebSocket to readers alone', async () => {
    const tries = [{}, bearer('producer'), bearer('viewer'), bearer('analyst')];
    expect(await Promise.all(tries.map((headers) => opensSocket(server, headers)))).toEqual([false, false, true, true]);
  });

  it('signs a browser in and out', async () => {
    expect(await server.get('/api/v1/session')).toEqual({ required: true, role: null });
    expect(await statusOf(server.url, 'POST /api/v1/session', {}, { token: 'a guess' })).toBe(401);

    const signedIn = await call(server.url, 'POST /api/v1/session', {}, { token: ` ${TOKENS.viewer}\n` });
    expect(JSON.parse(signedIn.body)).toEqual({ required: true, role: 'viewer' });
    const [setCookie] = signedIn.headers['set-cookie'];
    expect(setCookie).toMatch(/HttpOnly; SameSite=Strict/);
    expect(setCookie).not.toContain(TOKENS.viewer);

    const cookie = setCookie.split(';')[0];
    expect(await statusOf(server.url, 'GET /api/v1/summary', { cookie })).toBe(200);
    expect(await statusOf(server.url, 'DELETE /api/v1/posts/shop/1', { cookie })).toBe(403);
    expect(await opensSocket(server, { cookie, origin: server.url })).toBe(true);
    expect(await opensSocket(server, { cookie, origin: 'http://127.0.0.1:1' })).toBe(false);
    const signedOut = await call(server.url, 'DELETE /api/v1/session', { cookie });
    expect(signedOut.headers['set-cookie'][0]).toMatch(/^moodwire_session=; Max-Age=0/);
  });

  it('lets the command use MOODWIRE_TOKEN', async () => {
    const list = (env) => runCli(['dead-letters', 'list', '--url', server.url], { env });
    expect(await list({})).toMatchObject({ code: 1, stderr: expect.stringContaining('MOODWIRE_TOKEN') });
    expect(await list({ MOODWIRE_TOKEN: TOKENS.analyst })).toMatchObject({ code: 0 });
  });

  it('takes no token from a URL, and writes none to its log', async () => {
    expect(await statusOf(server.url, `GET /api/v1/summary?token=${TOKENS.analyst}`)).toBe(401);
    for (const token of Object.values(TOKENS)) expect(server.stderr()).not.toContain(token);
  });
});
