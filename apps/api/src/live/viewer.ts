import type { LiveFrame } from '#contracts/live';
import { log } from '#platform/log';
import { messageOf, UserError } from '#platform/user-error';

type Frame = string | Buffer;

/** The part of a WebSocket that a viewer needs. */
export interface Socket {
  readonly bufferedAmount: number;
  send(frame: Frame, options: { binary: false }): void;
}

/** Past this, a browser gets nothing more until it has caught up. */
const MOST_UNSENT_BYTES = 1_000_000;

/** What a browser may know of a failure. The store's own words can name its host and quote its SQL. */
export function explanationOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  log.warn({ reason: messageOf(error) }, 'a live view failed');
  return "the view could not be read and will be tried again; the server's log says why";
}

/** One browser. However slowly it reads, it costs a bounded amount of memory and holds up nobody else. */
export class Viewer {
  /** Frames that came while its snapshot was being read, and follow it. */
  private held?: Frame[];
  private behind = false;

  constructor(private readonly socket: Socket) {}

  /** It missed frames, and has room for a snapshot again. */
  get needsSnapshot(): boolean {
    return this.behind && this.socket.bufferedAmount === 0;
  }

  /** Returns how to deliver the snapshot; that does nothing if a later one has been asked for since. */
  awaitSnapshot(): (snapshot: string) => void {
    const held: Frame[] = (this.held = []);
    this.behind = false;
    return (snapshot) => {
      if (this.held !== held) return;
      this.held = undefined;
      for (const frame of [snapshot, ...held]) this.send(frame);
    };
  }

  /** The snapshot could not be read; it is tried again later. */
  missSnapshot(): void {
    this.held = undefined;
    this.behind = true;
  }

  send(frame: Frame): void {
    const unsent = this.socket.bufferedAmount + (this.held?.reduce((sum, { length }) => sum + length, 0) ?? 0);
    if (unsent > MOST_UNSENT_BYTES) this.behind = true;
    if (this.behind) return;
    if (this.held) this.held.push(frame);
    else this.socket.send(frame, { binary: false });
  }

  tell(message: string): void {
    if (this.socket.bufferedAmount > MOST_UNSENT_BYTES) return;
    this.socket.send(JSON.stringify({ type: 'error', message } satisfies LiveFrame), { binary: false });
  }
}
