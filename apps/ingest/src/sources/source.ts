import type { DeadLetter, PostEvent } from '#contracts/messages';
import type { SourceReport } from '#contracts/sources';

/** What a source read in one step. Its cursor and coverage take effect only once its records are durable. */
export interface Reading<Cursor> {
  events?: PostEvent[];
  deadLetters?: DeadLetter[];
  /** Where to resume after this reading. It must survive JSON, and must not be changed afterwards. */
  cursor?: Cursor;
  /** Everything that the source had up to this time has now been read. */
  coveredUntilMs?: number;
  /** When the source saw the newest of these events, for the lag. */
  eventTimeMs?: number;
}

/** A source's side of the runner, for one attempt. */
export interface Channel<Cursor> {
  /** Aborts when the attempt is over. */
  readonly signal: AbortSignal;
  /** The cursor of the latest reading, in this run or the one before. */
  cursor(): Cursor;
  /**
   * Says that the source works, and will deliver everything since `deliversFromMs` (0: since its cursor).
   * Any time between its coverage so far and then becomes an outage.
   */
  live(deliversFromMs: number, detail?: string): void;
  /** Waits while the pipeline is behind. */
  put(reading: Reading<Cursor>): Promise<void>;
}

export interface Source<Cursor = unknown> {
  /** Shown to everyone and the key of its cursor, so it holds no secret. */
  readonly name: string;
  /** How far its coverage may trail the clock before that is an outage; null if it does not follow the clock. */
  readonly patienceMs: number | null;
  /** Where a new source begins. It is saved before anything is read. */
  firstCursor(): Cursor;
  /** One attempt. It resolves when the source has no more to give, and rejects to be tried again. */
  read(channel: Channel<Cursor>): Promise<void>;
  /** The protocol's own pause before the next attempt. `failures` counts from 1. */
  backoffMs?(error: unknown, failures: number): number;
}

export const STREAM_PATIENCE_MS = 90_000;
const LONGEST_BACKOFF_MS = 60_000;
const LONGEST_PAUSE_MS = 24 * 3_600_000;

interface FaultOptions {
  state?: Extract<SourceReport['state'], 'retrying' | 'stalled' | 'failed' | 'stopped'>;
  /** The least pause before the next attempt; Infinity for no other attempt. */
  retryAfterMs?: number;
  /** The HTTP status behind it. */
  status?: number;
}

/** Why an attempt ended, in words for the dashboard. */
export class SourceFault extends Error {
  constructor(
    message: string,
    readonly options: FaultOptions = {},
  ) {
    super(message);
  }
}

/** The pause after a failure: the protocol's own or a doubling one, and no less than the other side asked for. */
export function backoffMs(error: unknown, failures: number, source?: Source): number {
  const askedMs = (error instanceof SourceFault && error.options.retryAfterMs) || 0;
  const ownMs = source?.backoffMs?.(error, failures) ?? Math.min(125 * 2 ** failures, LONGEST_BACKOFF_MS);
  return Math.min(Math.max(ownMs, askedMs), LONGEST_PAUSE_MS);
}
