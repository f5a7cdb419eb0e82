import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';

const running = new Set<MockServer>();

export async function closeMockServers() {
  await Promise.all([...running].map((server) => server.close()));
}

export function sendJson(response: ServerResponse, json: unknown, status = 200, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json));
}

/** A loopback server that a subclass turns into one network's protocol. */
export class MockServer {
  host = '';
  /** Every request, upgrades included. */
  readonly requests: { url: URL; headers: IncomingMessage['headers'] }[] = [];
  protected readonly sockets = new WebSocketServer({ noServer: true });
  private readonly http = createServer((request, response) => void this.answer(this.note(request), request, response));

  async start() {
    this.http.on('upgrade', (request, socket, head) => {
      const url = this.note(request);
      const status = this.refuseUpgrade(url, request);
      if (status) socket.on('error', () => undefined).end(`HTTP/1.1 ${status} No\r\nContent-Length: 0\r\n\r\n`);
      else this.sockets.handleUpgrade(request, socket, head, (client) => this.connected(client, url));
    });
    await once(this.http.listen(0, '127.0.0.1'), 'listening');
    this.host = `127.0.0.1:${(this.http.address() as AddressInfo).port}`;
    running.add(this);
    return this;
  }

  requestsTo(path: string) {
    return this.requests.filter(({ url }) => url.pathname === path);
  }

  /** Cuts every connection without a goodbye. */
  drop() {
    for (const client of this.sockets.clients) client.terminate();
    this.http.closeAllConnections();
  }

  /** Sends a frame to whoever listens now. It is not kept for replays. */
  broadcast(frame: string | Buffer) {
    for (const client of this.sockets.clients) client.send(frame, { binary: false });
  }

  get listeners() {
    return this.sockets.clients.size;
  }

  async close() {
    running.delete(this);
    this.http.close();
    this.drop();
    await once(this.http, 'close');
  }

  protected answer(_url: URL, _request: IncomingMessage, response: ServerResponse): void | Promise<void> {
    response.writeHead(404).end();
  }

  protected refuseUpgrade(_url: URL, _request: IncomingMessage): number | undefined {
    return 404;
  }

  protected connected(_client: WebSocket, _url: URL) {}

  private note({ url = '', headers }: IncomingMessage) {
    const parsed = new URL(url, `http://${this.host}`);
    this.requests.push({ url: parsed, headers });
    return parsed;
  }
}
