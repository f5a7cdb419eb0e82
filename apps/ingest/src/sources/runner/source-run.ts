import { once } from 'node:events';
import { log } from '#platform/log';
import { pause, persevere, repeat } from '#platform/repeat';
import { messageOf } from '#platform/user-error';
import { REPORT_INTERVAL_MS, type SourcesRepository } from '#store/sources.repository';
import type { StateRepository } from '#store/state.repository';
import type { Transport } from '#stream/transport';
import { Outbox } from './outbox.js';
import { type HealthRecord, NOT_RUNNING, SourceHealth } from './source-health.js';
import { backoffMs, type Channel, type Source, SourceFault } from '../source.js';

const CHECK_INTERVAL_MS = 500;
const SHUTDOWN_GRACE_MS = 10_000;
/** An attempt that lasted this long was a success, and the pauses start again from the shortest. */
const STEADY_AFTER_MS = 30_000;

export interface SourcePorts {
  transport: Pick<Transport, 'send'>;
  state: Pick<StateRepository, 'get' | 'set'>;
  sources: Pick<SourcesRepository, 'report' | 'recordOutages'>;
}

type SavedProgress = HealthRecord & { cursor: unknown };

const stateName = (source: Source): string => `source:${source.name}`;

async function aborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}

async function savedProgress(source: Source, { state }: SourcePorts): Promise<SavedProgress> {
  const saved = await state.get<SavedProgress>(stateName(source));
  if (saved) return { ...saved, reason: saved.reason ?? NOT_RUNNING };
  const first = { cursor: source.firstCursor(), coveredUntilMs: Date.now(), lastEventMs: null };
  await state.set(stateName(source), first);
  return first;
}

/** Runs a source from its saved cursor until `turn` aborts, then sends what it had read and saves its place. */
export async function runSource(source: Source, ports: SourcePorts, turn: AbortSignal): Promise<void> {
  let saved: SavedProgress | undefined;
  await persevere(stateName(source), turn, async () => {
    saved = await savedProgress(source, ports);
  });
  if (!saved || turn.aborted) return;

  const givenUp = new AbortController();
  const run = new SourceRun(source, ports, saved).run(turn, givenUp.signal);
  await aborted(turn);
  await Promise.race([run, pause(SHUTDOWN_GRACE_MS, givenUp.signal)]);
  givenUp.abort();
}

class SourceRun {
  private readonly outbox = new Outbox();
  private readonly health: SourceHealth;
  private readonly job: string;
  private readCursor: unknown;
  private storedCursor: unknown;
  private savedJson = '';
  private lastComplaint = '';

  constructor(
    private readonly source: Source,
    private readonly ports: SourcePorts,
    saved: SavedProgress,
  ) {
    this.job = stateName(source);
    this.health = new SourceHealth(source, saved);
    this.readCursor = this.storedCursor = saved.cursor;
  }

  async run(turn: AbortSignal, givenUp: AbortSignal): Promise<void> {
    const readingOver = new AbortController();
    const sendingOver = new AbortController();
    const reporting = this.keepReporting(sendingOver.signal);
    const sending = this.keepSending(readingOver.signal, givenUp);
    const finished = await this.keepReading(turn);
    readingOver.abort();
    if ((await sending) && finished) this.health.down('finished', 'Read to the end');
    else await aborted(turn);
    sendingOver.abort();
    await reporting;
    this.health.stopped();
    await persevere(this.job, givenUp, () => this.checkpoint());
  }

  /** Resolves to whether the source came to its end. */
  private async keepReading(turn: AbortSignal): Promise<boolean> {
    for (let failures = 0; !turn.aborted;) {
      const startedMs = Date.now();
      try {
        await this.attempt(turn);
        return !turn.aborted;
      } catch (error) {
        if (turn.aborted) break;
        const { state = 'retrying', retryAfterMs } = error instanceof SourceFault ? error.options : {};
        this.health.down(state, messageOf(error));
        this.complain(state === 'failed' ? 'error' : 'warn', messageOf(error));
        if (retryAfterMs === Infinity) break;
        failures = Date.now() - startedMs > STEADY_AFTER_MS ? 1 : failures + 1;
        await pause(backoffMs(error, failures, this.source), turn);
      }
    }
    return false;
  }

  private async attempt(turn: AbortSignal): Promise<void> {
    const over = new AbortController();
    const end = (): void => over.abort();
    const channel: Channel<unknown> = {
      signal: over.signal,
      cursor: () => this.readCursor,
      live: (deliversFromMs, detail = '') => {
        over.signal.throwIfAborted();
        const coveredUntilMs = Math.min(deliversFromMs, Date.now());
        this.health.live(coveredUntilMs, detail);
        this.outbox.add({ coveredUntilMs });
      },
      put: async (reading) => {
        over.signal.throwIfAborted();
        if (this.lastComplaint && reading.events?.length) {
          log.info({ source: this.source.name }, 'The source delivers again');
          this.lastComplaint = '';
        }
        this.readCursor = reading.cursor ?? this.readCursor;
        this.health.read(reading.coveredUntilMs);
        this.outbox.add(reading);
        await this.outbox.room(over.signal);
      },
    };
    turn.addEventListener('abort', end);
    try {
      await this.source.read(channel);
    } finally {
      turn.removeEventListener('abort', end);
      end();
    }
  }

  /** A fault that persists is logged once. */
  private complain(level: 'warn' | 'error', message: string): void {
    if (message !== this.lastComplaint) log[level]({ source: this.source.name }, message);
    this.lastComplaint = message;
  }

  /** Resolves to whether everything that was read is durable. */
  private async keepSending(closed: AbortSignal, givenUp: AbortSignal): Promise<boolean> {
    const { transport } = this.ports;
    for await (const batch of this.outbox.batches(closed)) {
      this.health.sending();
      const sent = await persevere(this.job, givenUp, async () => {
        if (batch.events.length > 0) await transport.send('posts', batch.events);
        if (batch.deadLetters.length > 0) await transport.send('dead-letters', batch.deadLetters);
      });
      if (!sent) return false;
      this.storedCursor = batch.cursor ?? this.storedCursor;
      this.health.stored(batch);
    }
    return true;
  }

  private async keepReporting(signal: AbortSignal): Promise<void> {
    let last = { summary: '', atMs: 0 };
    await repeat(this.job, signal, async () => {
      const { state, detail } = this.health.condition();
      const summary = `${state} ${detail}`;
      if (summary !== last.summary || this.health.ended.length > 0 || Date.now() - last.atMs >= REPORT_INTERVAL_MS) {
        await this.checkpoint();
        last = { summary, atMs: Date.now() };
      }
      await pause(CHECK_INTERVAL_MS, signal);
    });
  }

  /** Outages are written before the coverage that has passed them, so a crash in between loses none. */
  private async checkpoint(): Promise<void> {
    const progress: SavedProgress = { ...this.health.record(), cursor: this.storedCursor };
    const condition = this.health.condition();
    const ended = [...this.health.ended];
    if (ended.length > 0) await this.ports.sources.recordOutages(ended);
    this.health.ended.splice(0, ended.length);
    const json = JSON.stringify(progress);
    if (json !== this.savedJson) await this.ports.state.set(this.job, progress);
    this.savedJson = json;
    await this.ports.sources.report(condition);
  }
}
