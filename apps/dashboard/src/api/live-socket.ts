import type { LiveFrame, SubscribeInput } from '#contracts/live';
import { API_ROOT } from './http.js';

/** The server sends its status every few seconds, so a socket this quiet is dead even if it never closed. */
const SILENCE_MS = 15_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

interface Listener {
  onFrame: (frame: LiveFrame) => void;
  onLost: () => void;
}

/** Holds one subscription open, through any number of reconnections, until the returned function is called. */
export function keepSubscribed(subscription: SubscribeInput, { onFrame, onLost }: Listener): () => void {
  let socket: WebSocket;
  let timer: number;
  let retryMs = FIRST_RETRY_MS;

  function after(delayMs: number, action: () => void): void {
    clearTimeout(timer);
    timer = window.setTimeout(action, delayMs);
  }

  function close(): void {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function lose(): void {
    close();
    onLost();
    // The jitter keeps every browser from coming back at the same instant.
    after(retryMs * (0.5 + Math.random() / 2), connect);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }

  function connect(): void {
    socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}${API_ROOT}/live`);
    socket.onopen = () => socket.send(JSON.stringify(subscription));
    socket.onclose = lose;
    socket.onmessage = (event: MessageEvent<string>) => {
      retryMs = FIRST_RETRY_MS;
      const frame = JSON.parse(event.data) as LiveFrame;
      // Nothing follows a refused subscription.
      if (frame.type === 'error') clearTimeout(timer);
      else after(SILENCE_MS, lose);
      onFrame(frame);
    };
    after(SILENCE_MS, lose);
  }

  connect();
  return close;
}
