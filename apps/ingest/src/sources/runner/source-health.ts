import type { SourceReport } from '#contracts/sources';
import type { EndedOutage, SourceCondition } from '#store/sources.repository';
import type { Batch } from './outbox.js';
import type { Source } from '../source.js';

const SHORTEST_OUTAGE_MS = 1000;
const STUCK_AFTER_MS = 30_000;
export const NOT_RUNNING = 'Moodwire was not running';

/** The part of a source's health that outlives its process. */
export interface HealthRecord {
  coveredUntilMs: number;
  lastEventMs: number | null;
  /** Why coverage stopped, if the source had a fault. */
  reason?: string;
}

/** Follows one source's state and coverage, and works out its outages from them. */
export class SourceHealth {
  /** Outages that have ended and are not recorded yet. */
  readonly ended: EndedOutage[] = [];
  private state: SourceReport['state'] = 'connecting';
  private detail = 'Starting';
  private reason: string | undefined;
  private readUntilMs: number;
  private storedUntilMs: number;
  private lastEventMs: number | null;
  private lagMs: number | null = null;
  private sendingSinceMs: number | undefined;

  constructor(
    private readonly source: Pick<Source, 'name' | 'patienceMs'>,
    saved: HealthRecord,
  ) {
    this.readUntilMs = this.storedUntilMs = saved.coveredUntilMs;
    this.lastEventMs = saved.lastEventMs;
    this.reason = saved.reason;
  }

  /** Whatever was not covered before `toMs` is lost. */
  live(toMs: number, detail: string): void {
    if (this.source.patienceMs !== null && toMs - this.readUntilMs >= SHORTEST_OUTAGE_MS) {
      const reason = this.reason ?? 'The source could not deliver this time';
      this.ended.push({ source: this.source.name, fromMs: this.readUntilMs, toMs, reason });
    }
    this.read(toMs);
    this.state = 'live';
    this.detail = detail;
  }

  down(state: Exclude<SourceReport['state'], 'live'>, detail: string): void {
    this.reason ??= detail;
    this.state = state;
    this.detail = detail;
  }

  stopped(): void {
    if (this.state !== 'finished') this.down('stopped', NOT_RUNNING);
  }

  read(coveredUntilMs = 0): void {
    if (coveredUntilMs <= this.readUntilMs) return;
    this.readUntilMs = coveredUntilMs;
    this.reason = undefined;
  }

  sending(): void {
    this.sendingSinceMs = Date.now();
  }

  stored({ events, coveredUntilMs = 0, eventTimeMs }: Batch): void {
    this.sendingSinceMs = undefined;
    this.storedUntilMs = Math.max(this.storedUntilMs, coveredUntilMs);
    if (events.length > 0) this.lastEventMs = Date.now();
    if (eventTimeMs !== undefined) this.lagMs = Math.max(0, Date.now() - eventTimeMs);
  }

  record(): HealthRecord {
    return { coveredUntilMs: this.storedUntilMs, lastEventMs: this.lastEventMs, reason: this.reason };
  }

  condition(): SourceCondition {
    const { name, patienceMs } = this.source;
    const { state, detail, lastEventMs, lagMs } = this;
    const coveredUntilMs = patienceMs === null ? null : this.storedUntilMs;
    const condition = { name, state, detail, lastEventMs, lagMs, coveredUntilMs, inOutage: true };
    if (this.sendingSinceMs !== undefined && Date.now() - this.sendingSinceMs > STUCK_AFTER_MS) {
      return { ...condition, state: 'stalled', detail: 'Held back: its posts cannot be stored at the moment' };
    }
    if (state !== 'live') return condition;
    if (patienceMs !== null && Date.now() - this.storedUntilMs > patienceMs) {
      return { ...condition, detail: 'Catching up' };
    }
    return { ...condition, inOutage: false };
  }
}
