import { Injectable } from '@nestjs/common';
import { identityOf, postKey } from '#contracts/identity';
import type { Outage, SourceReport } from '#contracts/sources';
import { Database } from './database.js';
import { Disk, DISK_FULL, STORAGE } from './disk.js';
import { bound, sql } from './sql.js';

/** A running source reports at least this often. */
export const REPORT_INTERVAL_MS = 5000;
const PRESUMED_DEAD_AFTER_MS = 4 * REPORT_INTERVAL_MS;

export interface SourceCondition extends Pick<SourceReport, 'name' | 'state' | 'detail' | 'lagMs'> {
  lastEventMs: number | null;
  /** The time up to which its posts are stored; null for a source that does not follow the clock. */
  coveredUntilMs: number | null;
  /** Whether the time since `coveredUntilMs` is an outage. */
  inOutage: boolean;
}

type ReportedCondition = SourceCondition & { reportedMs: number };

export interface EndedOutage extends Pick<Outage, 'source' | 'reason'> {
  fromMs: number;
  toMs: number;
}

const iso = (ms: number): string => new Date(ms).toISOString();

/** A process that dies cannot say so: its silence does. */
function allowingForSilence(condition: ReportedCondition): ReportedCondition {
  if (condition.state === 'finished' || Date.now() - condition.reportedMs < PRESUMED_DEAD_AFTER_MS) return condition;
  return { ...condition, state: 'stopped', detail: 'No process is running this source', inOutage: true };
}

@Injectable()
export class SourcesRepository {
  constructor(
    private readonly database: Database,
    private readonly disk: Disk,
  ) {}

  async reports(): Promise<SourceReport[]> {
    return (await this.conditions()).map(({ name, state, detail, lastEventMs, lagMs, reportedMs }) => ({
      name,
      state,
      detail,
      lastEventAt: lastEventMs === null ? null : iso(lastEventMs),
      lagMs,
      reportedAt: iso(reportedMs),
    }));
  }

  /** The outages that overlap a range, oldest first. */
  async outages(fromMs: number, toMs: number): Promise<Outage[]> {
    const [ended, conditions] = await Promise.all([
      this.database.query<EndedOutage>(
        `SELECT source, from_ms AS fromMs, to_ms AS toMs, reason
         FROM source_outages FINAL
         WHERE from_ms < {toMs:Float64} AND to_ms > {fromMs:Float64}`,
        { fromMs, toMs },
      ),
      this.conditions(),
    ]);
    // From memory, since a disk that is full to the last byte takes no record of it.
    const { fullSinceMs = Infinity } = this.disk;
    const outages: Outage[] = ended
      .filter((outage) => outage.source !== STORAGE || outage.fromMs !== fullSinceMs)
      .map(({ source, fromMs, toMs, reason }) => ({ source, from: iso(fromMs), to: iso(toMs), reason }));
    if (fullSinceMs < toMs) outages.push({ source: STORAGE, from: iso(fullSinceMs), to: null, reason: DISK_FULL });
    for (const { name, detail, coveredUntilMs, inOutage } of conditions) {
      if (inOutage && coveredUntilMs !== null && coveredUntilMs < toMs) {
        outages.push({ source: name, from: iso(coveredUntilMs), to: null, reason: detail });
      }
    }
    return outages.sort((a, b) => a.from.localeCompare(b.from));
  }

  /** In order, the ids after `after` of a source's posts, without the imported and the deleted. */
  async idsOfLivePosts(source: string, after: string, limit: number): Promise<string[]> {
    const rows = await this.database.query<{ key: string }>(
      sql`SELECT key FROM posts FINAL
          WHERE source = ${bound(source)} AND import_id = '' AND NOT deleted AND key > ${bound(postKey({ source, id: after }))}
          ORDER BY key LIMIT ${limit}`,
    );
    return rows.map(({ key }) => identityOf(key).id);
  }

  async report(condition: SourceCondition): Promise<void> {
    await this.write([condition], { retired: false });
  }

  async recordOutages(outages: EndedOutage[]): Promise<void> {
    await this.database.insert(
      'source_outages',
      outages.map(({ source, fromMs, toMs, reason }) => ({ source, from_ms: fromMs, to_ms: toMs, reason })),
    );
  }

  /** Takes every other source off the list, until it reports again. Its ended outages stay. */
  async retireAllBut(names: string[]): Promise<void> {
    const others = (await this.conditions()).filter(({ name }) => !names.includes(name));
    await this.write(others, { retired: true });
  }

  private async conditions(): Promise<ReportedCondition[]> {
    const rows = await this.database.query<ReportedCondition>(
      `SELECT name, state, detail, last_event_ms AS lastEventMs, lag_ms AS lagMs,
              covered_until_ms AS coveredUntilMs, in_outage AS inOutage, reported_ms AS reportedMs
       FROM source_reports FINAL
       WHERE NOT retired
       ORDER BY name`,
    );
    return rows.map(allowingForSilence);
  }

  private async write(conditions: SourceCondition[], { retired }: { retired: boolean }): Promise<void> {
    await this.database.insert(
      'source_reports',
      conditions.map((condition) => ({
        name: condition.name,
        state: condition.state,
        detail: condition.detail,
        last_event_ms: condition.lastEventMs,
        lag_ms: condition.lagMs,
        covered_until_ms: condition.coveredUntilMs,
        in_outage: condition.inOutage,
        retired,
        reported_ms: Date.now(),
      })),
    );
  }
}
