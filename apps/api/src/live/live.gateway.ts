import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { IncomingMessage, Server } from 'node:http';
import { Gauge } from 'prom-client';
import { type WebSocket, WebSocketServer } from 'ws';
import { subscribeSchema } from '#contracts/live';
import { Access } from '#platform/access/access';
import { describeIssues } from '#platform/describe-issues';
import { registry } from '#platform/metrics';
import { messageOf } from '#platform/user-error';
import { LiveService } from './live.service.js';
import { Viewer } from './viewer.js';

const PING_INTERVAL_MS = 30_000;

const openSockets = new Gauge({ name: 'moodwire_live_sockets', help: 'Open WebSockets', registers: [registry] });

/** The WebSocket end of /api/v1/live. */
@Injectable()
export class LiveGateway implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly sockets = new WebSocketServer({
    noServer: true,
    path: '/api/v1/live',
    maxPayload: 64_000,
    verifyClient: ({ req }: { req: IncomingMessage }) => this.access.admitsSocket(req),
  });

  constructor(
    private readonly host: HttpAdapterHost,
    private readonly access: Access,
    private readonly live: LiveService,
  ) {}

  onApplicationBootstrap(): void {
    (this.host.httpAdapter.getHttpServer() as Server).on('upgrade', (request, stream, head) => {
      this.sockets.handleUpgrade(request, stream, head, (socket) => this.serve(socket));
    });
  }

  onModuleDestroy(): void {
    this.sockets.close();
    for (const socket of this.sockets.clients) socket.terminate();
  }

  private serve(socket: WebSocket): void {
    const viewer = new Viewer(socket);
    let answered = true;
    const pinging = setInterval(() => {
      if (answered) socket.ping();
      else socket.terminate();
      answered = false;
    }, PING_INTERVAL_MS);
    openSockets.inc();

    socket.on('pong', () => (answered = true));
    socket.on('error', () => socket.terminate());
    socket.on('message', (message: Buffer) => {
      this.subscribe(viewer, message).catch((error: unknown) => viewer.tell(messageOf(error)));
    });
    socket.on('close', () => {
      clearInterval(pinging);
      openSockets.dec();
      this.live.unsubscribe(viewer);
    });
  }

  private async subscribe(viewer: Viewer, message: Buffer): Promise<void> {
    const { data, error } = subscribeSchema.safeParse(JSON.parse(message.toString()));
    if (data) await this.live.subscribe(viewer, data);
    else viewer.tell(describeIssues(error.issues));
  }
}
