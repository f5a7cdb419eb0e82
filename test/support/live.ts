import { once } from 'node:events';
import WebSocket from 'ws';
import type { LiveFrame, SubscribeInput } from '#contracts/live';
import type { Server } from './server.js';

/** Opens /api/v1/live, and hands over each frame. */
export async function openLive(
  server: Pick<Server, 'url'>,
  subscription: Omit<SubscribeInput, 'type'>,
  onFrame?: (frame: LiveFrame) => void,
): Promise<WebSocket> {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/api/v1/live`);
  if (onFrame) socket.on('message', (frame: Buffer) => onFrame(JSON.parse(frame.toString()) as LiveFrame));
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'subscribe', ...subscription }));
  await once(socket, 'message');
  return socket;
}
