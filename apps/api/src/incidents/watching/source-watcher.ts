import { Inject, Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import type { AlertSettings } from '#platform/settings/alert-settings';
import { SETTINGS } from '#platform/settings/settings';
import { SourcesRepository } from '#store/sources.repository';
import { ended, hasEnded } from '../detector/watch.js';
import { EventClock } from './event-clock.js';
import type { IncidentRecord } from '../incident-record.js';
import { IncidentsService } from '../incidents.service.js';

const PIPELINE = { name: 'The pipeline', fault: 'Posts have arrived that are not scored, stored and counted yet' };

interface Trouble {
  from: number;
  fault: string;
}

/** Raises an incident for a source that stays silent or behind, and resolves it when the source has caught up. */
@Injectable()
export class SourceWatcher {
  private open = new Map<string, IncidentRecord>();
  /** An outage is timed from when this job first saw it: after a restart every source is behind for a moment. */
  private seenSince = new Map<string, number>();

  constructor(
    @Inject(SETTINGS) private readonly settings: Pick<AlertSettings, 'alertOutageSeconds'>,
    private readonly sources: SourcesRepository,
    private readonly clock: EventClock,
    private readonly incidents: IncidentsService,
  ) {}

  resume(latest: IncidentRecord[]): void {
    this.seenSince.clear();
    this.open = new Map(latest.filter(({ episode }) => !hasEnded(episode)).map((record) => [record.subject, record]));
  }

  async check(): Promise<void> {
    const now = Date.now();
    const patienceMs = this.settings.alertOutageSeconds * 1000;
    const troubles = new Map<string, Trouble>();
    for (const { source, from, to, reason } of await this.sources.outages(now - 1, now)) {
      if (to === null) troubles.set(source, { from: Date.parse(from), fault: reason });
    }
    this.seenSince = new Map([...troubles.keys()].map((name) => [name, this.seenSince.get(name) ?? now]));
    const { waitingSince = now } = this.clock;
    if (now - waitingSince >= patienceMs) troubles.set(PIPELINE.name, { from: waitingSince, fault: PIPELINE.fault });

    for (const [name, { from, fault }] of troubles) {
      if (this.open.has(name) || now - (this.seenSince.get(name) ?? from) < patienceMs) continue;
      const episode = { from, to: now, turns: [{ type: 'raised' as const, at: now, evidence: [] }], pace: 0 };
      const record: IncidentRecord = { id: randomUUID(), kind: 'source', subject: name, name, episode, fault };
      await this.incidents.save(record);
      this.open.set(name, record);
    }
    for (const [name, record] of this.open) {
      if (troubles.has(name)) continue;
      await this.incidents.save({ ...record, episode: ended({ ...record.episode, to: now }, now) });
      this.open.delete(name);
    }
  }
}
